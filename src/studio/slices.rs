//! Runs jobs where there are no threads: each frame gives them a slice of its time, in turn.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    future::poll_fn,
    pin::Pin,
    task::{Context, Poll, Waker},
    time::Duration,
};

use bevy::platform::time::Instant;

/// All the jobs together have this much of a frame.
const SLICE: Duration = Duration::from_millis(25);
/// One job keeps the others waiting for this long.
const TURN: Duration = Duration::from_millis(5);

thread_local! {
    static QUEUE: RefCell<VecDeque<Pin<Box<dyn Future<Output = ()>>>>> = RefCell::default();
    /// On a job's own thread there are no turns.
    static TURN_ENDS: Cell<Option<Instant>> = const { Cell::new(None) };
}

pub(super) fn add(work: impl Future<Output = ()> + 'static) {
    QUEUE.with_borrow_mut(|queue| queue.push_back(Box::pin(work)));
}

/// Returns whether some job had more to do.
pub(super) fn run() -> bool {
    let (began, mut asleep) = (Instant::now(), Vec::new());
    while began.elapsed() < SLICE
        && let Some(mut work) = QUEUE.with_borrow_mut(VecDeque::pop_front)
    {
        TURN_ENDS.set(Some(Instant::now() + TURN));
        match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(()) => {}
            Poll::Pending if is_turn_over() => QUEUE.with_borrow_mut(|it| it.push_back(work)),
            Poll::Pending => asleep.push(work),
        }
    }
    TURN_ENDS.set(None);
    QUEUE.with_borrow_mut(|queue| queue.extend(asleep));
    began.elapsed() >= SLICE
}

/// Lets the page go on, if the job's turn is over.
pub(super) async fn pause() {
    poll_fn(|_| {
        if is_turn_over() {
            Poll::Pending
        } else {
            Poll::Ready(())
        }
    })
    .await;
}

pub(super) async fn sleep(time: Duration) {
    let due = Instant::now() + time;
    if TURN_ENDS.get().is_none() {
        return std::thread::sleep(time);
    }
    poll_fn(|_| {
        if Instant::now() < due {
            Poll::Pending
        } else {
            Poll::Ready(())
        }
    })
    .await;
    pause().await;
}

fn is_turn_over() -> bool {
    TURN_ENDS.get().is_some_and(|end| Instant::now() >= end)
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    #[test]
    fn an_endless_job_and_a_sleeping_one_hold_up_neither_the_frame_nor_a_third() {
        let is_done = Rc::new(Cell::new(false));
        let theirs = is_done.clone();
        add(sleep(Duration::from_hours(1)));
        add(async {
            loop {
                pause().await;
            }
        });
        add(async move { theirs.set(true) });
        (0..3).for_each(|_| assert!(run()));
        assert!(is_done.get());
    }
}
