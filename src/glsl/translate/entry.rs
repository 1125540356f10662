//! Connects a shader's `in` and `out` variables to its entry point.
//!
//! wgpu passes only scalars and vectors between stages, so matrices, arrays and blocks go in pieces.

use naga::{
    Arena, ArraySize, BinaryOperator, Binding, Block, BuiltIn, Expression, Function,
    FunctionArgument, FunctionResult, GlobalVariable, Handle, Interpolation, Literal, Module,
    Scalar, ScalarKind, Span, Statement, StructMember, Type, TypeInner, UnaryOperator, VectorSize,
};

use super::words::Port;

const VEC4: TypeInner = TypeInner::Vector { size: VectorSize::Quad, scalar: Scalar::F32 };

/// One scalar or vector of an `in` or `out` variable.
#[derive(Clone, Debug)]
pub struct Piece {
    pub port: Port,
    /// The name by which OpenGL matches the variable: a block goes by its type.
    pub name: String,
    /// Counts the variable's pieces.
    pub index: u32,
    pub shape: TypeInner,
    pub is_position: bool,
    variable: Handle<GlobalVariable>,
    path: Vec<u32>,
}

impl Piece {
    pub fn location(&self) -> Option<u32> {
        self.port.location.map(|first| first + self.index)
    }

    /// The binding that carries this input from the stage before.
    pub fn varying_at(&self, location: u32) -> Binding {
        let interpolation = match self.shape.scalar_kind() {
            Some(ScalarKind::Float) => self.port.interpolation.or(Some(Interpolation::Perspective)),
            _ => Some(Interpolation::Flat),
        };
        binding_at(location, interpolation)
    }
}

pub fn binding_at(location: u32, interpolation: Option<Interpolation>) -> Binding {
    Binding::Location {
        location,
        interpolation,
        sampling: None,
        blend_src: None,
        per_primitive: false,
    }
}

/// Splits every port of `module`.
pub fn pieces(module: &Module, ports: &[Port]) -> Vec<Piece> {
    let variables: Vec<_> = module.global_variables.iter().collect();
    let mut pieces = Vec::new();
    for &port in ports {
        let (variable, declared) = variables[port.ordinal];
        let whole = &module.types[declared.ty];
        let is_block = matches!(whole.inner, TypeInner::Struct { .. });
        let name = if is_block { &whole.name } else { &declared.name }.clone().unwrap_or_default();
        for (index, (path, shape)) in (0..).zip(split(module, &whole.inner)) {
            let is_position = name == "gl_PerVertex" && shape == VEC4;
            pieces.push(Piece {
                port,
                name: name.clone(),
                index,
                shape,
                is_position,
                variable,
                path,
            });
        }
    }
    pieces
}

/// The scalars and vectors in `shape`, each with the indices that lead to it.
fn split(module: &Module, shape: &TypeInner) -> Vec<(Vec<u32>, TypeInner)> {
    let parts = match *shape {
        TypeInner::Matrix { columns, rows, scalar } => {
            vec![TypeInner::Vector { size: rows, scalar }; columns as usize]
        }
        TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
            vec![module.types[base].inner.clone(); count.get() as usize]
        }
        TypeInner::Struct { ref members, .. } => {
            members.iter().map(|member| module.types[member.ty].inner.clone()).collect()
        }
        _ => return vec![(Vec::new(), shape.clone())],
    };
    let within = |(index, part): (u32, TypeInner)| {
        let pieces = split(module, &part).into_iter();
        pieces.map(move |(path, shape)| ([&[index], &path[..]].concat(), shape))
    };
    (0..).zip(parts).flat_map(within).collect()
}

/// An entry point under construction, around the call to the shader's `main`.
pub struct Entry<'a> {
    module: &'a mut Module,
    function: Function,
    results: Vec<(Handle<Expression>, TypeInner, Binding)>,
}

impl<'a> Entry<'a> {
    /// Starts with `inputs` stored and `main` called.
    pub fn new(module: &'a mut Module, inputs: &[(&Piece, Binding)]) -> Self {
        let mut function = std::mem::take(&mut module.entry_points[0].function);
        let mut call = std::mem::take(&mut function.body);
        let mut entry = Self { module, function, results: Vec::new() };
        for (piece, binding) in inputs {
            entry.read(piece, binding.clone());
        }
        entry.function.body.append(&mut call);
        entry
    }

    fn read(&mut self, piece: &Piece, binding: Binding) {
        let value = self.add(Expression::FunctionArgument(self.function.arguments.len() as u32));
        let ty = self.type_of(piece.shape.clone());
        self.function.arguments.push(FunctionArgument { name: None, ty, binding: Some(binding) });
        let pointer = self.pointer(piece);
        self.function.body.push(Statement::Store { pointer, value }, Span::UNDEFINED);
    }

    pub fn write(&mut self, piece: &Piece, binding: Binding) {
        let value = self.load(piece);
        self.results.push((value, piece.shape.clone(), binding));
    }

    /// Writes `gl_Position` upside down, so that rows and `gl_FragCoord` run as in OpenGL.
    pub fn write_position(&mut self, piece: Option<&Piece>, depth_from_zero: bool) {
        let ty = self.type_of(VEC4);
        let base = match piece {
            Some(piece) => self.load(piece),
            None => self.add(Expression::ZeroValue(ty)),
        };
        let [x, y, mut z, w] =
            [0, 1, 2, 3].map(|index| self.add(Expression::AccessIndex { base, index }));
        let y = self.add(Expression::Unary { op: UnaryOperator::Negate, expr: y });
        if !depth_from_zero {
            let left = self.add(Expression::Binary { op: BinaryOperator::Add, left: z, right: w });
            let right = self.add(Expression::Literal(Literal::F32(0.5)));
            z = self.add(Expression::Binary { op: BinaryOperator::Multiply, left, right });
        }
        let position = self.add(Expression::Compose { ty, components: vec![x, y, z, w] });
        let binding = Binding::BuiltIn(BuiltIn::Position { invariant: false });
        self.results.push((position, VEC4, binding));
    }

    /// Returns all that was written.
    pub fn finish(mut self) {
        self.unbind_structs();
        let (mut members, mut components) = (Vec::new(), Vec::new());
        for (offset, (value, shape, binding)) in
            (0..).step_by(16).zip(std::mem::take(&mut self.results))
        {
            let ty = self.type_of(shape);
            members.push(StructMember { name: None, ty, binding: Some(binding), offset });
            components.push(value);
        }
        if !members.is_empty() {
            let ty = self.type_of(TypeInner::Struct { span: 16 * members.len() as u32, members });
            let value = Some(self.add(Expression::Compose { ty, components }));
            self.function.body.push(Statement::Return { value }, Span::UNDEFINED);
            self.function.result = Some(FunctionResult { ty, binding: None });
        }
        self.module.entry_points[0].function = self.function;
    }

    /// `gl_PerVertex` is now a plain struct, and HLSL has no name for its `gl_PointSize`.
    fn unbind_structs(&mut self) {
        for (handle, mut unbound) in
            self.module.types.iter().map(|(handle, ty)| (handle, ty.clone())).collect::<Vec<_>>()
        {
            if let TypeInner::Struct { members, .. } = &mut unbound.inner {
                members.iter_mut().for_each(|member| member.binding = None);
            }
            if self.module.types.get(&unbound).is_none() {
                self.module.types.replace(handle, unbound);
            }
        }
    }

    fn load(&mut self, piece: &Piece) -> Handle<Expression> {
        let pointer = self.pointer(piece);
        self.add(Expression::Load { pointer })
    }

    fn pointer(&mut self, piece: &Piece) -> Handle<Expression> {
        let whole = self.add(Expression::GlobalVariable(piece.variable));
        piece
            .path
            .iter()
            .fold(whole, |base, &index| self.add(Expression::AccessIndex { base, index }))
    }

    fn type_of(&mut self, inner: TypeInner) -> Handle<Type> {
        self.module.types.insert(Type { name: None, inner }, Span::UNDEFINED)
    }

    fn add(&mut self, expression: Expression) -> Handle<Expression> {
        emit(&mut self.function.expressions, &mut self.function.body, expression)
    }
}

/// Adds an expression that is worked out at the end of `block`.
pub fn emit(
    expressions: &mut Arena<Expression>,
    block: &mut Block,
    expression: Expression,
) -> Handle<Expression> {
    let is_emitted = !expression.needs_pre_emit();
    let handle = expressions.append(expression, Span::UNDEFINED);
    if is_emitted {
        block.push(Statement::Emit(naga::Range::new_from_bounds(handle, handle)), Span::UNDEFINED);
    }
    handle
}
