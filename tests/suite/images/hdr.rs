//! The exposure of HDR skies.

use super::*;

#[test]
fn hdr_is_exposed_alike_at_any_scale_and_follows_the_exposure_option() {
    let brightness = |scale: f32, extension: &str, exposure| {
        let (folder, name) = (Folder::empty(), format!("sky.{extension}"));
        let mut light = DynamicImage::from(oracle::panorama(128)).into_rgb32f();
        light.iter_mut().for_each(|value| *value *= scale);
        light.save(folder.path(&name)).unwrap();
        let cube =
            try_load(&folder, &name, &Options { exposure, ..Options::default() }).unwrap().cubemap;
        cube.face(Face::North).as_bytes().iter().map(|&level| f32::from(level)).sum::<f32>()
            / (3.0 * 32.0 * 32.0)
    };
    let usual = brightness(1.0, "exr", None);
    assert!((90.0..140.0).contains(&usual), "{usual}");
    assert!((brightness(5000.0, "hdr", None) - usual).abs() < 1.5);
    assert!((brightness(1.0, "exr", Some(-1.0)) / usual - 0.72).abs() < 0.03);
}

#[test]
fn an_hdr_night_is_exposed_darker_than_its_day_unless_it_has_an_exposure() {
    let folder = Folder::empty();
    let light = DynamicImage::from(oracle::panorama(64)).into_rgb32f();
    ["sunny.hdr", "starry.hdr"].iter().for_each(|name| light.save(folder.path(name)).unwrap());
    let stops_darker = |layers: &str| {
        let read = folder.build_for("26.2", &format!("layer = [{layers}]")).read;
        let stops = |name| {
            let line = read.iter().find(|line| line.starts_with(name)).unwrap();
            line.split(' ').skip_while(|&word| word != "by").nth(1).unwrap().parse::<f32>().unwrap()
        };
        (stops("sunny") - stops("starry")).round()
    };
    let (day, night) = ("images = 'sunny.hdr'", "images = 'starry.hdr'");
    let by_day = "fade = { in = ['5:00', '7:00'], out = ['17:00', '19:00'] }";
    let by_night = "fade = { in = ['17:00', '19:00'], out = ['5:00', '7:00'] }";
    assert_eq!(stops_darker(&format!("{{ {day} }}, {{ {night}, {by_night} }}")), 4.0);
    assert_eq!(stops_darker(&format!("{{ {night} }}, {{ {day}, {by_day} }}")), 4.0);
    assert_eq!(
        stops_darker(&format!("{{ {day} }}, {{ {night}, {by_night}, exposure = -1 }}")),
        1.0
    );
}
