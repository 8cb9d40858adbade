//! Writes a file again and again, without holding up a frame.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{Sender, channel},
    },
    thread::{self, JoinHandle},
};

use super::WriteError;

const HAS_THREADS: bool = !cfg!(target_family = "wasm");

type Write = Box<dyn FnOnce() -> Result<(), WriteError> + Send>;

/// Writes on a thread of its own, or in a browser at once. Dropping the writer waits for the last write. Bevy drops its
/// resources even when the system quits the app and sends no `AppExit`, as macOS does.
pub struct BackgroundWriter {
    running: Option<(Sender<Write>, JoinHandle<()>)>,
    /// The error of the last write, if it failed.
    error: Arc<Mutex<Option<WriteError>>>,
}

impl BackgroundWriter {
    pub fn start() -> Self {
        let (sender, writes) = channel::<Write>();
        let error = Arc::<Mutex<_>>::default();
        let shared = error.clone();
        let work = move || {
            for write in &writes {
                let newest = writes.try_iter().last().unwrap_or(write);
                let result = newest();
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = result.err();
            }
        };
        Self {
            running: HAS_THREADS.then(|| (sender, thread::spawn(work))),
            error,
        }
    }

    /// Queues `write`, in place of any write that has not yet begun.
    pub fn write(&self, write: impl FnOnce() -> Result<(), WriteError> + Send + 'static) {
        if let Some((sender, _)) = &self.running {
            // Sending fails only if the thread has panicked, and the panic has printed its own
            // message.
            sender.send(Box::new(write)).ok();
        } else if !HAS_THREADS {
            *self.error.lock().unwrap_or_else(PoisonError::into_inner) = write().err();
        }
    }

    pub fn take_error(&self) -> Option<WriteError> {
        (self.error.lock().unwrap_or_else(PoisonError::into_inner)).take()
    }

    /// Waits for the last write. Any later one is ignored.
    pub fn finish(&mut self) -> Result<(), WriteError> {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            thread.join().ok();
        }
        self.take_error().map_or(Ok(()), Err)
    }
}

impl Drop for BackgroundWriter {
    fn drop(&mut self) {
        // Nobody is left to tell of an error.
        self.finish().ok();
    }
}
