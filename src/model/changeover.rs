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
    /// `None` while one of the latest releases still has another, so that neither is a slip.
    pub habit: Option<T>,
    /// Where the releases that have the new habit end. It is 0 if the habit has not changed.
    pub end: usize,
}

impl<T: Copy> Changeover<T> {
    /// The habit that holds at `offset`: the new one or the `usual` one. With none, the text stays.
    pub fn at(&self, offset: usize, usual: Option<T>) -> Option<T> {
        if offset < self.end { self.habit } else { usual }
    }
}
