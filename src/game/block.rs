//! Uniform blocks, and where std140 puts their members.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// A block, written `Name: vec4 First, float Second`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Block {
    pub name: String,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub ty: String,
    pub name: String,
    /// In bytes.
    pub offset: u32,
}

impl Block {
    pub fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.name == name)
    }
}

impl TryFrom<String> for Block {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let malformed = || format!("cannot read the block `{text}`");
        let (name, members) = text.split_once(": ").ok_or_else(malformed)?;
        let mut layout = Std140::default();
        let members = members.split(", ").map(|member| {
            let (ty, name) = member.split_once(' ')?;
            Some(Member { ty: ty.into(), name: name.into(), offset: layout.place(ty, None)? })
        });
        Ok(Self {
            name: name.into(),
            members: members.collect::<Option<_>>().ok_or_else(malformed)?,
        })
    }
}

impl From<Block> for String {
    fn from(block: Block) -> Self {
        let members = block.members.iter().map(|member| format!("{} {}", member.ty, member.name));
        format!("{}: {}", block.name, members.collect::<Vec<_>>().join(", "))
    }
}

/// The GLSL declaration, up to the closing brace.
impl Display for Block {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "layout(std140) uniform {} {{", self.name)?;
        for Member { ty, name, .. } in &self.members {
            writeln!(formatter, "    {ty} {name};")?;
        }
        write!(formatter, "}}")
    }
}

/// A scalar, vector or matrix type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numeric {
    /// `float`, `int`, `uint`, `bool` or `double`.
    pub scalar: &'static str,
    pub rows: u32,
    pub columns: u32,
}

impl Numeric {
    pub fn named(ty: &str) -> Option<Self> {
        const SCALARS: [(&str, &str); 5] =
            [("float", ""), ("int", "i"), ("uint", "u"), ("bool", "b"), ("double", "d")];
        SCALARS.into_iter().find_map(|(scalar, prefix)| {
            let count = |digit: u8| u32::from(digit - b'0');
            let (columns, rows) = match ty.strip_prefix(prefix).map(str::as_bytes) {
                _ if ty == scalar => (1, 1),
                Some(&[b'v', b'e', b'c', rows @ b'2'..=b'4']) => (1, count(rows)),
                Some(&[b'm', b'a', b't', side @ b'2'..=b'4']) => (count(side), count(side)),
                Some(&[b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4']) => {
                    (count(columns), count(rows))
                }
                _ => return None,
            };
            Some(Self { scalar, rows, columns })
        })
    }
}

/// The type that the game's vertex formats give the attribute `name`.
pub fn attribute_type(name: &str) -> &'static str {
    match name {
        "Position" => "vec3",
        "Color" | "Normal" => "vec4",
        "UV0" | "UV3" => "vec2",
        "UV1" | "UV2" | "BufferStartOffsets" => "ivec2",
        "ChunkPosition" => "ivec3",
        _ => "float",
    }
}

/// The room that the attribute `name` takes in a vertex (`DefaultVertexFormat`).
pub fn attribute_bytes(name: &str) -> usize {
    match name {
        "Position" => 12,
        "UV0" | "UV3" => 8,
        _ => 4,
    }
}

/// Places one member after another.
#[derive(Default)]
pub struct Std140 {
    pub end: u32,
}

impl Std140 {
    /// The offset of the next member, which is an array if it has a `length`.
    pub fn place(&mut self, ty: &str, length: Option<u32>) -> Option<u32> {
        let Numeric { rows, columns, .. } = Numeric::named(ty)?;
        let (alignment, size) = match (length, columns) {
            (None, 1) => (4 * rows.next_power_of_two(), 4 * rows),
            _ => (16, length.unwrap_or(1).checked_mul(16 * columns)?),
        };
        let offset = self.end.checked_next_multiple_of(alignment)?;
        self.end = offset.checked_add(size)?;
        Some(offset)
    }
}

#[cfg(test)]
mod tests {
    use crate::game::Release;

    #[test]
    fn members_lie_where_the_game_writes_them() {
        let offsets = |release, block| {
            let block = Release::named(release).unwrap().block(block).unwrap();
            block.members.iter().map(|member| member.offset).collect::<Vec<_>>()
        };
        assert_eq!(offsets("26.2", "Globals"), [0, 16, 32, 40, 44, 48, 52]);
        assert_eq!(offsets("26.3", "Globals"), [0, 12, 16, 28, 32, 40, 44]);
        assert_eq!(offsets("26.2", "DynamicTransforms"), [0, 64, 80, 96]);
        assert_eq!(offsets("26.3", "DynamicTransforms"), [0, 64, 128, 144]);
    }
}
