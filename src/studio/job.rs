//! Work that is done off the main thread, with progress and a way to call it off.

use std::{
    num::NonZero,
    ops::ControlFlow,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::{prelude::Deref, tasks::block_on};
use bevy_egui::egui::{ProgressBar, Ui};
use tumbletide_island::survey::Jobs;

use super::slices;
use crate::page::IS_IN_PAGE;

/// Dropping a `Job`, or starting it again, cancels the work that is running.
pub(super) struct Job<T>(Option<Running<T>>);

struct Running<T> {
    /// In a browser there is none, and the work runs in slices.
    thread: Option<JoinHandle<()>>,
    post: CancelOnDrop<T>,
}

/// Calls the work off when it is dropped.
#[derive(Deref)]
struct CancelOnDrop<T>(Arc<JobSender<T>>);

/// What the work shares with whoever waits for it.
pub(super) struct JobSender<T> {
    latest: Mutex<Option<T>>,
    /// The share that is done, from 0 to 1, as the bits of an `f32`.
    done: AtomicU32,
    is_called_off: AtomicBool,
}

/// One core is left to draw the window.
pub(super) fn spare_cores() -> Jobs {
    Jobs(NonZero::new(Jobs::all_cores().0.get() - 1).unwrap_or(NonZero::<usize>::MIN))
}

impl<T: Send + 'static> Job<T> {
    pub fn start(&mut self, work: impl AsyncFnOnce(&JobSender<T>) + Send + 'static) {
        let post = Arc::new(JobSender {
            latest: Mutex::new(None),
            done: 0.into(),
            is_called_off: false.into(),
        });
        let theirs = post.clone();
        let work = async move || work(&theirs).await;
        let thread = if IS_IN_PAGE {
            slices::add(work());
            None
        } else {
            Some(thread::spawn(|| block_on(work())))
        };
        self.0 = Some(Running {
            thread,
            post: CancelOnDrop(post),
        });
    }

    /// The newest result that has not been taken yet.
    pub fn take(&mut self) -> Option<T> {
        let running = self.0.as_ref()?;
        // The work lets go of its sender as it ends, even in a panic.
        let is_over = Arc::strong_count(&running.post.0) == 1;
        let latest = running
            .post
            .latest
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        self.0.take_if(|_| is_over);
        latest
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Blocks until the work has ended.
    pub fn wait(self) {
        if let Some(Running {
            thread: Some(thread),
            post: _post,
        }) = self.0
        {
            // Work that panicked has said so itself.
            thread.join().ok();
        }
    }

    pub fn cancel(&mut self) {
        self.0 = None;
    }

    /// Shows a progress bar and a Cancel button while the job runs.
    pub fn show(&mut self, ui: &mut Ui) {
        if let Some(running) = &self.0 {
            let done = f32::from_bits(running.post.done.load(Ordering::Relaxed));
            ui.add(
                ProgressBar::new(done)
                    .desired_width(120.0)
                    .show_percentage(),
            );
            if ui.button("Cancel").clicked() {
                self.cancel();
            }
        }
    }
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Drop for CancelOnDrop<T> {
    fn drop(&mut self) {
        self.is_called_off.store(true, Ordering::Relaxed);
    }
}

impl<T> JobSender<T> {
    /// Replaces any result that has not been taken.
    pub fn send(&self, result: T) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    }

    pub fn is_unread(&self) -> bool {
        self.latest
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .is_some()
    }

    pub async fn sleep(&self, time: Duration) -> ControlFlow<()> {
        slices::sleep(time).await;
        self.progress(0.0).await
    }

    /// Reports the share that is done. Returns `Break` if the job has been cancelled.
    pub async fn progress(&self, done: f32) -> ControlFlow<()> {
        slices::pause().await;
        self.done.store(done.to_bits(), Ordering::Relaxed);
        if self.is_called_off.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
