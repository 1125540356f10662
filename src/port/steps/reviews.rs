//! The changes in the game that no rewrite can follow, and what gives each away in a shader.

use super::change::Review;

const GUI_PROGRAMS: &[&str] = &[
    "gui",
    "position_color",
    "position_tex",
    "position_tex_color",
    "rendertype_gui",
    "rendertype_text",
];
const SKY: &[&str] = &["position", "position_color", "position_tex"];

pub const GUI_FILLS: Review = Review {
    programs: &["position_color"],
    phrases: &[],
    change: "the GUI's plain rectangles are drawn by `rendertype_gui`",
    advice: "move any code for tooltips and menus there",
};

pub const GUI_RANGE: Review = Review {
    programs: GUI_PROGRAMS,
    phrases: &["ModelViewMat[3]", "ProjMat[2]", "ProjMat[3]"],
    change: "the GUI's depth runs from 1000 to 21000, and is shifted by -11000",
    advice: "correct any test that expects 3000 or -2000",
};

pub const VIEW_ROTATION: Review = Review {
    programs: &[],
    phrases: &["IViewRotMat"],
    change: "there is no `IViewRotMat`, so it was replaced by a matrix that does nothing",
    advice: "entities' positions are in world space already. The view's rotation is `mat3(ModelViewMat)`",
};

pub const VIEW_SPACE: Review = Review {
    programs: &[
        "rendertype_entity_cutout",
        "rendertype_entity_solid",
        "rendertype_entity_translucent",
        "rendertype_entity_translucent_cull",
        "rendertype_item_entity_translucent_cull",
    ],
    phrases: &["ModelViewMat[", "Light0_Direction ==", "Light0_Direction.", "Position.z"],
    change: "entities' positions, normals and lights are in world space, not view space",
    advice: "check each test that tells the hand, the GUI and the world apart",
};

pub const TEXTURED_GUI: Review = Review {
    programs: &["position_tex"],
    phrases: &[],
    change: "the GUI's textures are drawn by `position_tex_color`, as the sun is from 1.21.4",
    advice: "this was copied there unless the pack has that too. If it has, copy this one's changes into it",
};

pub const CLOUD_TEXTURE: Review = Review {
    programs: &["rendertype_clouds"],
    phrases: &["UV0", "Normal", "Sampler0"],
    change: "clouds have no texture, `UV0` or `Normal`, and are placed by `ModelOffset`",
    advice: "start again from the game's own shader",
};

pub const SKY_SPACE: Review = Review {
    programs: SKY,
    phrases: &["inverse(", "transpose(", "ModelViewMat["],
    change: "the sky's vertices are in world space, and `ModelViewMat` holds the view",
    advice: "check how this works out directions",
};

pub const GUI_DEPTH: Review = Review {
    programs: GUI_PROGRAMS,
    phrases: &["Position.z", "gl_Position.z", "pos.z"],
    change: "the GUI's depth is a count of layers, and from 1.21.9 always 0",
    advice: "recognise each element by its colour or texture, and do not move it in z",
};

pub const SKY_PROGRAMS: Review = Review {
    programs: &["position"],
    phrases: &[],
    change: "the sky is drawn by `sky` and the stars by `stars`, and this was copied to both",
    advice: "the sky's fog now ends at `FogSkyEnd`, and stars have none",
};

pub const CLOUD_FACES: Review = Review {
    programs: &["rendertype_clouds"],
    phrases: &["Position", "Color"],
    change: "clouds have no attributes, and read `CloudInfo` and `CloudFaces`",
    advice: "your vertex shader is left out from there on: start again from the game's own",
};

pub const SUN_QUAD: Review = Review {
    programs: &["position_tex_color"],
    phrases: &["inverse(", "transpose(", "length(Position)"],
    change: "the sun and the moon are unit quads, drawn by `position_tex`",
    advice: "move any code for them there, or make the sky anew with `skywright build`",
};

pub const ATLASES: Review = Review {
    programs: &["entity", "rendertype_item_entity_translucent_cull", "position_tex"],
    phrases: &["textureSize("],
    change: "items have an atlas apart from blocks, and the sun and the moon are in one too",
    advice: "check each test on a texture's size, and each pixel that is read from a fixed place",
};

pub const ITEMS: Review = Review {
    programs: &["entity"],
    phrases: &[],
    change: "items are drawn by `item`, and no longer by `entity`",
    advice: "move any code for items into `core/item`",
};

/// Dark themes recognise a container's title by 0.248, which is its grey in the old lightmap's light.
pub const TEXT_LIGHT: Review = Review {
    programs: &["rendertype_text", "rendertype_text_intensity"],
    phrases: &["0.2479", "0.2481", "vertexColor ==", "vertexColor.rgb ==", "vertexColor.r =="],
    change: "the GUI's text is lit by pure white, and no longer by 252 of 255",
    advice: "correct each test on a lit colour: a container's title is now 0.251, and not 0.248",
};

pub const ITEMS_BACK: Review = Review {
    programs: &["item"],
    phrases: &[],
    change: "most items are drawn by `entity`",
    advice: "this now draws only `rendertype_item_entity_translucent_cull`: add its code to `core/entity` too",
};

pub const LIGHTMAP: Review = Review {
    programs: &["lightmap"],
    phrases: &[],
    change: "the lightmap has a new formula, with `BlockLightTint` and `NightVisionColor`",
    advice: "compare its brightness with the game's own `lightmap.fsh`",
};

pub const DEPTH: Review = Review {
    programs: &[],
    phrases: &[
        "gl_FragCoord.z",
        "gl_FragCoord.xyz",
        "gl_FragDepth",
        "gl_Position.z",
        "ProjMat[2][2]",
        "ProjMat[2].z",
        "ProjMat[3][2]",
        "ProjMat[3].z",
        "inverse(ProjMat",
    ],
    change: "depth runs the other way",
    advice: "from 26.2 near is 1 and far is 0, and clip space starts at 0 on some devices and at -1 \
        on others. For a pixel's distance, `1.0 / gl_FragCoord.w` works everywhere",
};

pub const GUI_TEXT_BACK: Review = Review {
    programs: &["text"],
    phrases: &["IS_GUI"],
    change: "nothing defines `IS_GUI`, so the GUI's text runs the same code as text in the world",
    advice: "if the two should differ, test `ProjMat[2][3] == 0.0`, which is true in the GUI",
};

pub const OCCLUDER: Review = Review {
    programs: &["sky"],
    phrases: &[],
    change: "`sky_occluder` paints fog over the sky below the horizon",
    advice: "override that too if the lower sky should show",
};
