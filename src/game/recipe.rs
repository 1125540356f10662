//! What a sky's shaders have to work with: which of them draws what, and what the sun's draw holds.

/// One way of drawing the sky (`LevelRenderer.renderSky` up to 1.21.1, then `SkyRenderer`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub sun_space: SunSpace,
    /// The discs above and below the camera.
    pub disc: Draw,
    pub stars: Draw,
    /// The glow at sunrise and sunset.
    pub fan: Draw,
    /// The sun and the moon, and the End's flash where there is one.
    pub bodies: Draw,
    pub end: Draw,
    /// The fog that is painted over the lower sky, in place of the dark disc.
    pub occluder: Option<Draw>,
    /// Whether rain fades the sun through the attribute `Color`, and not `ColorModulator`.
    pub fades_by_vertex_color: bool,
    /// Whether `blur` in `sun.png.mcmeta` is honoured.
    pub honours_blur: bool,
    pub has_end_flash: bool,
    pub timelines: Timelines,
}

impl Recipe {
    pub fn draws(&self) -> impl Iterator<Item = Draw> + use<> {
        [self.disc, self.stars, self.fan, self.bodies, self.end].into_iter().chain(self.occluder)
    }
}

/// Where the camera's turn V and the sun's turn C are, while the sun is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SunSpace {
    /// Both are baked into the vertices, and no uniform holds V.
    View,
    /// Both are baked into the vertices, and `IViewRotMat` undoes V.
    ViewWithInverse,
    /// C is baked into the vertices, and `ModelViewMat` is V.
    World,
    /// The vertices are a unit quad, and `ModelViewMat` holds V, C and the sun's scale.
    UnitQuad,
}

/// One of the sky's draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Draw {
    /// The name for [`Release::pipeline`](super::Release::pipeline).
    pub pipeline: &'static str,
    /// The name of both its stages in `shaders/core/`.
    pub shader: &'static str,
}

/// Whether a data pack can pin the sun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timelines {
    Absent,
    Plain,
    /// A timeline has to name its `clock`.
    WithClock,
}

const fn program(name: &'static str) -> Draw {
    Draw { pipeline: name, shader: name }
}

pub const V1_17: Recipe = Recipe {
    sun_space: SunSpace::View,
    disc: program("position"),
    stars: program("position"),
    fan: program("position_color"),
    bodies: program("position_tex"),
    end: program("position_tex_color"),
    occluder: None,
    fades_by_vertex_color: false,
    honours_blur: true,
    has_end_flash: false,
    timelines: Timelines::Absent,
};

pub const V1_18_1: Recipe = Recipe { sun_space: SunSpace::ViewWithInverse, ..V1_17 };

pub const V1_20_5: Recipe = V1_17;

pub const V1_21_2: Recipe = Recipe { sun_space: SunSpace::World, ..V1_20_5 };

pub const V1_21_4: Recipe = Recipe {
    bodies: program("position_tex_color"),
    fades_by_vertex_color: true,
    honours_blur: false,
    ..V1_21_2
};

pub const V1_21_5: Recipe = Recipe {
    disc: Draw { pipeline: "sky", shader: "position" },
    stars: Draw { pipeline: "stars", shader: "position" },
    fan: Draw { pipeline: "sunrise_sunset", shader: "position_color" },
    bodies: Draw { pipeline: "celestial", shader: "position_tex_color" },
    end: Draw { pipeline: "end_sky", shader: "position_tex_color" },
    ..V1_21_4
};

pub const V1_21_6: Recipe =
    Recipe { disc: program("sky"), stars: program("stars"), honours_blur: true, ..V1_21_5 };

pub const V1_21_9: Recipe = Recipe {
    sun_space: SunSpace::UnitQuad,
    bodies: Draw { pipeline: "celestial", shader: "position_tex" },
    fades_by_vertex_color: false,
    has_end_flash: true,
    ..V1_21_6
};

pub const V1_21_11: Recipe = Recipe { honours_blur: false, timelines: Timelines::Plain, ..V1_21_9 };

pub const V26_1: Recipe = Recipe { timelines: Timelines::WithClock, ..V1_21_11 };

pub const V26_4: Recipe = Recipe { occluder: Some(program("sky_occluder")), ..V26_1 };
