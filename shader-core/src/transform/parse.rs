//! Transforms as text, which is the same in the macro and on the command line.

use super::{
    ArrayLengths, BindingPoint, HostData, Transforms, VertexAttribute, VertexBuffer, VertexFormat,
};

/// What is wrong with the text of a transform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// What was expected.
    pub message: String,
    /// The position of the argument at fault, if it is one argument.
    pub argument: Option<usize>,
}

impl std::fmt::Display for ParseError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}

/// `key`, or `key = value`.
type Argument<'a> = (&'a str, Option<&'a str>);

/// How each of [`Transforms::NAMES`] is written.
const USAGE: [&str; 8] = [
    "(GROUP:BINDING, [instance,] [stride = BYTES,] LOCATION = FORMAT[@OFFSET], ...)",
    "(immediates | GROUP:BINDING)",
    "(GROUP:BINDING [, trusted])",
    "",
    "(GROUP:BINDING = GROUP:BINDING | GROUP = GROUP, ...)",
    "(GROUP:BINDING, plane1 = GROUP:BINDING, plane2 = GROUP:BINDING, parameters = GROUP:BINDING)",
    "",
    "(immediates | GROUP:BINDING)",
];

impl Transforms {
    /// The name of each transform.
    pub const NAMES: [&str; 8] = [
        "pull_vertices",
        "first_index_offset",
        "array_lengths",
        "combine_samplers",
        "remap",
        "external_texture",
        "flip_y",
        "clamp_frag_depth",
    ];

    /// Adds a transform written as `name` or `name(argument, ...)`, such as `remap(0:1 = 2:0)`.
    pub fn parse(&mut self, text: &str) -> Result<(), ParseError> {
        let text = text.trim();
        let call = text.strip_suffix(')').and_then(|call| call.split_once('('));
        let (name, list) = call.unwrap_or((text, ""));
        let mut arguments = Vec::new();
        for argument in list.trim().split_terminator(',') {
            arguments.push(match argument.split_once('=') {
                Some((key, value)) => (key.trim(), Some(value.trim())),
                None => (argument.trim(), None),
            });
        }
        self.set(name.trim(), &arguments)
    }

    /// Adds a transform whose arguments are already split, each into a key and any value after `=`.
    pub fn set(
        &mut self,
        name: &str,
        arguments: &[(&str, Option<&str>)],
    ) -> Result<(), ParseError> {
        let Some(index) = crate::lang::position(&Self::NAMES, name) else {
            let message =
                format!("there is no transform `{name}`; there are {}", Self::NAMES.join(", "));
            return Err(ParseError { message, argument: None });
        };
        let mut reader = Reader { arguments, taken: 0, message: None };
        if self.read(name, &mut reader).is_some() && reader.next().is_none() {
            return Ok(());
        }
        let message =
            reader.message.unwrap_or_else(|| format!("expected `{name}{}`", USAGE[index]));
        Err(ParseError {
            message,
            argument: (reader.taken <= arguments.len()).then(|| reader.taken - 1),
        })
    }

    fn read(&mut self, name: &str, reader: &mut Reader) -> Option<()> {
        match name {
            "pull_vertices" => self.pull_vertices.push(reader.vertex_buffer()?),
            "first_index_offset" => self.first_index_offset = Some(reader.host_data()?),
            "clamp_frag_depth" => self.clamp_frag_depth = Some(reader.host_data()?),
            "array_lengths" => {
                let point = point(reader.word()?)?;
                self.array_lengths = Some(ArrayLengths { point, trusted: reader.flag("trusted") });
            }
            "combine_samplers" => self.combine_samplers = true,
            "flip_y" => self.flip_y = true,
            "remap" => loop {
                let (from, to) = reader.next()?;
                match point(from) {
                    Some(from) => self.remap.push((from, point(to?)?)),
                    None => self.remap_groups.push((from.parse().ok()?, to?.parse().ok()?)),
                }
                if reader.is_done() {
                    break;
                }
            },
            _ => {
                let texture = point(reader.word()?)?;
                let mut part =
                    |name| reader.next().filter(|(key, _)| *key == name)?.1.and_then(point);
                let parts = [part("plane1")?, part("plane2")?, part("parameters")?];
                self.external_textures.push((texture, parts));
            }
        }
        Some(())
    }
}

/// Takes arguments in order. After a failure, the one taken last is at fault.
struct Reader<'a> {
    arguments: &'a [Argument<'a>],
    taken: usize,
    /// Something more helpful to say than the usage.
    message: Option<String>,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<Argument<'a>> {
        self.taken += 1;
        self.arguments.get(self.taken - 1).copied()
    }

    fn is_done(&self) -> bool {
        self.taken >= self.arguments.len()
    }

    fn word(&mut self) -> Option<&'a str> {
        let (key, value) = self.next()?;
        value.is_none().then_some(key)
    }

    fn flag(&mut self, name: &str) -> bool {
        let is_there = self.arguments.get(self.taken) == Some(&(name, None));
        self.taken += is_there as usize;
        is_there
    }

    fn host_data(&mut self) -> Option<HostData> {
        match self.word()? {
            "immediates" => Some(HostData::Immediates),
            word => point(word).map(HostData::Uniform),
        }
    }

    /// An attribute without an offset follows the one before, and the default stride fits them all.
    fn vertex_buffer(&mut self) -> Option<VertexBuffer> {
        let point = point(self.word()?)?;
        let (mut attributes, mut stride, mut per_instance) = (Vec::new(), None, false);
        let (mut end, mut size) = (0u32, 0);
        while !self.is_done() || attributes.is_empty() {
            let (location, value) = match self.next()? {
                ("instance", None) => {
                    per_instance = true;
                    continue;
                }
                ("stride", bytes) => {
                    stride = Some(bytes?.parse().ok()?);
                    continue;
                }
                (location, value) => (location.parse().ok()?, value?),
            };
            let (name, offset) = value.split_once('@').unwrap_or((value, ""));
            let format = self.format(name.trim())?;
            let offset = match offset.trim() {
                "" => end.checked_next_multiple_of(format.size().min(4))?,
                offset => offset.parse().ok()?,
            };
            end = offset.checked_add(format.size())?;
            size = size.max(end.checked_next_multiple_of(4)?);
            attributes.push(VertexAttribute { location, offset, format });
        }
        Some(VertexBuffer { point, stride: stride.unwrap_or(size), per_instance, attributes })
    }

    fn format(&mut self, name: &str) -> Option<VertexFormat> {
        let format = VertexFormat::from_any_name(name);
        if format.is_none() {
            self.message = Some(format!(
                "there is no vertex format `{name}`; they have WebGPU's names, such as `float32x3` and `unorm8x4`"
            ));
        }
        format
    }
}

fn point(text: &str) -> Option<BindingPoint> {
    let (group, binding) = text.split_once(':')?;
    Some(BindingPoint { group: group.trim().parse().ok()?, binding: binding.trim().parse().ok()? })
}
