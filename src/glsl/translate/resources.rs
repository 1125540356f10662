//! The uniform blocks and textures of a program, numbered once for both stages.

use naga::{
    AddressSpace, ImageClass, ImageDimension, Module, ResourceBinding, ScalarKind, TypeInner,
};

/// Something that a program reads. Its place in the program's list is its binding in group 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    /// The name of a block's type, or of a `sampler2D` for both of its halves.
    pub name: String,
    pub kind: ResourceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceKind {
    Block {
        size: u32,
    },
    /// With the kind of number in its texels.
    Texture(ScalarKind),
    CubeMap,
    Sampler,
}

/// Binds what `module` uses to places in `resources`, adding those that are new.
pub fn bind(module: &mut Module, resources: &mut Vec<Resource>) {
    let found: Vec<_> =
        module.global_variables.iter().map(|(_, variable)| describe(module, variable)).collect();
    for ((_, variable), resource) in module.global_variables.iter_mut().zip(found) {
        let Some(resource) = resource else { continue };
        let place = resources.iter().position(|known| *known == resource).unwrap_or_else(|| {
            resources.push(resource);
            resources.len() - 1
        });
        variable.binding = Some(ResourceBinding { group: 0, binding: place as u32 });
    }
}

fn describe(module: &Module, variable: &naga::GlobalVariable) -> Option<Resource> {
    let declared = &module.types[variable.ty];
    let (name, kind) = match declared.inner {
        TypeInner::Struct { span, .. } if variable.space == AddressSpace::Uniform => {
            (&declared.name, ResourceKind::Block { size: span.next_multiple_of(16) })
        }
        TypeInner::Image { dim: ImageDimension::Cube, .. } => {
            (&variable.name, ResourceKind::CubeMap)
        }
        TypeInner::Image { class: ImageClass::Sampled { kind, .. }, .. } => {
            (&variable.name, ResourceKind::Texture(kind))
        }
        TypeInner::Image { .. } => (&variable.name, ResourceKind::Texture(ScalarKind::Float)),
        TypeInner::Sampler { .. } => {
            // A sampler that was split from its texture is bound right after it, with no name.
            let own = variable.binding?;
            let before = Some(ResourceBinding { binding: own.binding.checked_sub(1)?, ..own });
            let mut others = module.global_variables.iter().map(|(_, other)| other);
            (&others.find(|other| other.binding == before)?.name, ResourceKind::Sampler)
        }
        _ => return None,
    };
    Some(Resource { name: name.clone().unwrap_or_default(), kind })
}
