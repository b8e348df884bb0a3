//! An error that has no place in the source yet.

/// Why an operation cannot be typed or evaluated. The caller knows where it is.
#[derive(Clone, Debug)]
pub struct Fault {
    pub message: String,
    /// The argument or operand to blame, counted from 0.
    pub argument: Option<usize>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

/// Faults are boxed so that the results of the hot paths stay small.
pub type Fallible<T> = Result<T, Box<Fault>>;

impl Fault {
    #[cold]
    pub fn new(message: String) -> Box<Fault> {
        Box::new(Fault { message, argument: None, notes: Vec::new(), help: None })
    }

    pub fn at(mut self: Box<Self>, argument: usize) -> Box<Fault> {
        self.argument = Some(argument);
        self
    }

    pub fn note(mut self: Box<Self>, note: String) -> Box<Fault> {
        self.notes.push(note);
        self
    }

    pub fn help(mut self: Box<Self>, help: impl Into<Option<String>>) -> Box<Fault> {
        self.help = help.into();
        self
    }
}
