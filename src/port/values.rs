//! What stands in for a value that a pipeline does not supply.

use crate::game::Numeric;

/// The game's own "no fog" is the largest float (`FogRenderer`).
const FAR: &str = "3.4e38";

/// A value of type `ty` that leaves the picture as it would be without `name`.
pub fn neutral(name: &str, ty: &str) -> String {
    let arguments = match name {
        "Color" | "ColorModulator" | "vertexColor" | "lightMapColor" | "overlayColor" => "1.0",
        "ChunkVisibility" | "chunkVisibility" | "GlintAlpha" | "LineWidth" => "1.0",
        "AmbientColor" | "BlockLightTint" | "NightVisionColor" | "SkyLightColor" => "1.0",
        // Full light, and the texel of the overlay that changes nothing (`OverlayTexture`).
        "UV2" => "240",
        "UV1" if ty.ends_with('2') => "0, 10",
        "Normal" if ty == "vec3" => "0.0, 1.0, 0.0",
        // The Overworld's two lights (`Lighting`).
        "Light0_Direction" => "0.16169, 0.80845, -0.56592",
        "Light1_Direction" => "-0.16169, 0.80845, 0.56592",
        _ if name.starts_with("Fog") && ty == "float" => FAR,
        _ if Numeric::named(ty).is_some_and(|ty| ty.columns > 1) => "1.0",
        _ if ty.starts_with(['f', 'v']) => "0.0",
        _ => "0",
    };
    let is_literal =
        (ty == "float" && arguments.contains('.')) || (ty == "int" && arguments == "0");
    if is_literal { arguments.into() } else { format!("{ty}({arguments})") }
}

/// The declaration of a constant with the neutral value.
pub fn constant(name: &str, ty: &str) -> String {
    format!("const {ty} {name} = {};", neutral(name, ty))
}

/// `values` as an expression of type `ty`.
pub fn literal(ty: &str, values: &[f32]) -> String {
    let is_float = Numeric::named(ty).is_some_and(|ty| ty.scalar == "float");
    let number =
        |value: &f32| if is_float { format!("{value:?}") } else { (*value as i32).to_string() };
    let numbers: Vec<String> = values.iter().map(number).collect();
    match &numbers[..] {
        [] => format!("{ty}(0)"),
        [only] if matches!(ty, "float" | "int") => only.clone(),
        _ => format!("{ty}({})", numbers.join(", ")),
    }
}
