//! The habits of layout that a project has gone over to, although most of its file has others.

/// One for each habit of a list that `fmt` learns from the file.
#[derive(Default)]
pub(crate) struct Changeovers {
    pub bullet: Changeover<char>,
    pub indent: Changeover<u16>,
    pub gap: Changeover<u16>,
    pub nested_bullet: Changeover<char>,
    pub nested_indent: Changeover<u16>,
}

#[derive(Default)]
pub(crate) struct Changeover<T> {
    pub habit: T,
    /// Where the releases that have the new habit end. It is 0 if the habit has not changed.
    pub end: usize,
}

impl<T: Copy> Changeover<T> {
    /// The new habit, if it holds at `offset`.
    pub fn at(&self, offset: usize) -> Option<T> {
        (offset < self.end).then_some(self.habit)
    }
}
