//! Sets of cells or nodes, a bit each, so that one instruction looks at 64 neighbours.
//!
//! A member is an index of the [`Cave`](crate::Cave). A set has room only for a span of indices.

use std::ops::Range;

pub(crate) const WORD: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    first_word: usize,
    pub words: Vec<u64>,
}

impl Bits {
    /// The ends of the span must be whole words.
    pub fn empty(span: Range<usize>) -> Self {
        Self {
            first_word: span.start / WORD,
            words: vec![0; span.len() / WORD],
        }
    }

    pub fn span(&self) -> Range<usize> {
        self.first_word * WORD..(self.first_word + self.words.len()) * WORD
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        let word = self.words.get((index / WORD).wrapping_sub(self.first_word));
        word.is_some_and(|word| word >> (index % WORD) & 1 == 1)
    }

    /// The index must be within the span.
    pub fn set(&mut self, index: usize, is_member: bool) {
        let word = &mut self.words[index / WORD - self.first_word];
        *word = *word & !(1 << (index % WORD)) | u64::from(is_member) << (index % WORD);
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The members within a span of whole words, in order.
    #[inline]
    pub fn members(&self, span: Range<usize>) -> impl Iterator<Item = usize> {
        let (mut words, mut word, mut start) = (self.overlap(&span), 0_u64, 0);
        std::iter::from_fn(move || {
            while word == 0 {
                start = words.next()?;
                word = self.words[start - self.first_word];
            }
            let lowest = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(start * WORD + lowest)
        })
    }

    pub fn within(&self, span: Range<usize>) -> Self {
        Self::empty(span).combined(self, |_, other| other)
    }

    /// Its span grows to hold both.
    pub fn or(&self, other: &Self) -> Self {
        let spans = [self.span(), other.span()].into_iter();
        let both = (spans.filter(|span| !span.is_empty()))
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        (self.within(both.unwrap_or_default())).combined(other, |own, other| own | other)
    }

    pub fn and(&self, other: &Self) -> Self {
        (other.within(self.span())).combined(self, |other, own| own & other)
    }

    pub fn without(self, other: &Self) -> Self {
        self.combined(other, |own, other| own & !other)
    }

    /// The nodes at the corners of these cells.
    pub fn corners(&self, strides: [usize; 3]) -> Self {
        let mut nodes = self.clone();
        for stride in strides {
            nodes.spread_up(stride);
        }
        nodes
    }

    /// These cells, and the 26 around each.
    pub fn grown(&self, strides: [usize; 3]) -> Self {
        let mut cells = self.corners(strides);
        for stride in strides {
            cells.spread_down(stride);
        }
        cells
    }

    /// The cells of `through` that can be reached from these, in at most so many steps.
    pub fn flooded(&self, through: &Self, steps: usize, strides: [usize; 3]) -> Self {
        self.reached(through, steps, |cells| cells.grown(strides))
    }

    /// The cells of `through` that can be reached from these, by any number of one step.
    pub fn sunk(&self, through: &Self, step: isize) -> Self {
        self.reached(through, usize::MAX, |cells| {
            let mut further = cells.clone();
            if step < 0 {
                further.spread_down(step.unsigned_abs());
            } else {
                further.spread_up(step.unsigned_abs());
            }
            further
        })
    }

    fn reached(&self, through: &Self, steps: usize, spread: impl Fn(&Self) -> Self) -> Self {
        let mut reached = through.and(self);
        for _ in 0..steps {
            let further = spread(&reached).and(through);
            if further.words == reached.words {
                break;
            }
            reached = further;
        }
        reached
    }

    fn overlap(&self, span: &Range<usize>) -> Range<usize> {
        let own = self.span();
        own.start.max(span.start) / WORD..own.end.min(span.end) / WORD
    }

    fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let both = self.overlap(&other.span());
        if !both.is_empty() {
            let own = &mut self.words[both.start - self.first_word..both.end - self.first_word];
            for (own, &other) in (own.iter_mut()).zip(&other.words[both.start - other.first_word..])
            {
                *own = combine(*own, other);
            }
        }
        self
    }

    /// Adds `index + stride` for each member.
    fn spread_up(&mut self, stride: usize) {
        let (before, bits) = ([&[0], &self.words[..]].concat(), stride % WORD);
        let words = self.words.iter_mut().skip(stride / WORD);
        for (word, (lower, upper)) in words.zip(before.iter().zip(&before[1..])) {
            *word |= upper << bits | lower >> 1 >> (WORD - 1 - bits);
        }
    }

    fn spread_down(&mut self, stride: usize) {
        let (before, bits) = ([&self.words[..], &[0]].concat(), stride % WORD);
        let pairs = before.iter().zip(&before[1..]).skip(stride / WORD);
        for (word, (lower, upper)) in self.words.iter_mut().zip(pairs) {
            *word |= lower >> bits | upper << 1 << (WORD - 1 - bits);
        }
    }
}

/// A set whose members have slots: their places in order, counted afresh in each layer.
#[derive(Clone, Default)]
pub(crate) struct Numbered {
    pub bits: Bits,
    /// For each word, how many members of its layer come before it.
    earlier: Vec<u32>,
}

impl Numbered {
    pub fn of(bits: Bits, layer_size: usize) -> Self {
        let mut earlier = vec![0; bits.words.len()];
        let layers = earlier.chunks_mut(layer_size / WORD);
        for (earlier, words) in layers.zip(bits.words.chunks(layer_size / WORD)) {
            let mut count = 0;
            for (earlier, &word) in earlier.iter_mut().zip(words) {
                if word != 0 {
                    *earlier = count;
                    count += word.count_ones();
                }
            }
        }
        Self { bits, earlier }
    }

    /// The slot of an index that is known to be a member.
    #[inline]
    pub fn slot_of(&self, index: usize) -> u32 {
        let word = index / WORD - self.bits.first_word;
        self.earlier[word] + (self.bits.words[word] & ((1 << (index % WORD)) - 1)).count_ones()
    }

    #[inline]
    pub fn slot(&self, index: usize) -> Option<usize> {
        self.bits.has(index).then(|| self.slot_of(index) as usize)
    }

    #[inline]
    pub fn count(&self, span: Range<usize>) -> usize {
        let ones = |word: usize| self.bits.words[word - self.bits.first_word].count_ones();
        self.bits.overlap(&span).map(ones).sum::<u32>() as usize
    }
}
