//! What is wrong with a file, and where.

use std::fmt::{self, Display};

/// Past this many, faults are counted but not kept.
const MOST_KEPT: usize = 100;

/// Everything found wrong with some input. It prints as one line for each fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults {
    kept: Vec<Fault>,
    dropped: usize,
}

/// What a check found. A warning is of something odd that still works.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub faults: Faults,
    pub warnings: Faults,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    file: String,
    line: Option<usize>,
    cause: String,
}

impl Faults {
    #[doc(hidden)]
    pub fn one(file: &str, line: Option<usize>, cause: impl Display) -> Self {
        let (file, cause) = (file.to_owned(), cause.to_string());
        Self {
            kept: vec![Fault { file, line, cause }],
            dropped: 0,
        }
    }

    #[doc(hidden)]
    pub fn add(&mut self, other: Self) {
        self.kept.extend(other.kept);
        self.dropped += other.dropped + self.kept.len().saturating_sub(MOST_KEPT);
        self.kept.truncate(MOST_KEPT);
    }

    /// Adds a fault whose message is costly to build. Past `MOST_KEPT`, it is only counted.
    #[doc(hidden)]
    pub fn add_with(&mut self, fault: impl FnOnce() -> Self) {
        if self.kept.len() < MOST_KEPT {
            self.add(fault());
        } else {
            self.dropped += 1;
        }
    }

    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    #[doc(hidden)]
    pub fn without_lines(mut self) -> Self {
        self.kept.iter_mut().for_each(|fault| fault.line = None);
        self
    }

    /// Moves the faults to `line` of `file`, for text that is a part of that file. Each keeps its
    /// old file name as a prefix to its message.
    #[doc(hidden)]
    pub fn within(mut self, file: &str, line: Option<usize>) -> Self {
        for fault in &mut self.kept {
            let cause = match &*fault.file {
                "" => std::mem::take(&mut fault.cause),
                part => format!("in `{part}`: {}", fault.cause),
            };
            *fault = Fault {
                file: file.to_owned(),
                line,
                cause,
            };
        }
        self
    }

    /// Takes in the faults of `result`, so that checking can go on past them.
    #[doc(hidden)]
    pub fn absorb<T>(&mut self, result: Result<T, Self>) -> Option<T> {
        result.map_err(|faults| self.add(faults)).ok()
    }

    /// `value`, if nothing was found wrong.
    #[doc(hidden)]
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }
}

impl Display for Faults {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (index, Fault { file, line, cause }) in self.kept.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            match line {
                Some(line) => write!(formatter, "{gap}{file}:{line}: {cause}")?,
                None => write!(formatter, "{gap}{file}: {cause}")?,
            }
        }
        if self.dropped > 0 {
            write!(formatter, "\nand {} more faults", self.dropped)?;
        }
        Ok(())
    }
}

impl std::error::Error for Faults {}

impl From<Faults> for Findings {
    fn from(faults: Faults) -> Self {
        Self {
            faults,
            ..Self::default()
        }
    }
}
