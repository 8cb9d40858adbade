// Faces are flat, so light and fog are worked out at the vertices. Each fragment then costs
// little enough for a software renderer.

#import bevy_pbr::{
    mesh_functions::{get_world_from_local, mesh_normal_local_to_world},
    mesh_view_bindings::{globals, view},
}
#ifdef HIGH
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

struct Lighting {
    toward_sun: vec3<f32>,
    texture_metres: f32,
    sun: vec3<f32>,
    fog_density: f32,
    sky: vec3<f32>,
    flash: f32,
    fog: vec3<f32>,
    flood: f32,
    wind: vec3<f32>,
    focus_height: f32,
    trail: vec3<f32>,
    pool: vec3<f32>,
    flooded: vec3<f32>,
    silhouette: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> lighting: Lighting;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var pattern: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var pattern_sampler: sampler;

// Metres. Weather wraps round in a box of this size, which follows the camera.
const WEATHER_BOX = vec3(54.0, 9.0, 40.0);

// A silhouette is brought this much nearer to the camera, so that grass and a slope are not cover.
const SILHOUETTE_METRES = 0.6;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(5) colour: vec4<f32>,
    @location(8) glow: f32,
    @location(9) sway: f32,
    @location(10) depth: f32,
    @location(11) trail: f32,
#ifdef WEATHER
    @location(12) speck_corner: vec3<f32>,
#endif
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // The fourth number is a mark's opacity, the depth of water, or how sandy the ground is.
    @location(0) colour: vec4<f32>,
    // A place in the texture, with the nearness of a trail or the clearness of the air over water.
    // For scenery, a place beside and in front of the player.
    @location(1) place: vec3<f32>,
#ifdef GROUND
    // The fog that is in the colour, and how much of the ground shows through it.
    @location(5) haze: vec4<f32>,
#endif
#ifdef HIGH
    // The part of the colour that a shadow takes away.
    @location(2) sunlit: vec3<f32>,
    @location(3) world: vec3<f32>,
    @location(4) normal: vec3<f32>,
#endif
}

// The point that the camera looks at, at the height of the player's chest.
fn focus() -> vec3<f32> {
    let back = view.world_from_view[2].xyz;
    return view.world_position - back * (view.world_position.y - lighting.focus_height) / back.y;
}

fn fog_at(world: vec3<f32>) -> f32 {
    let far = smoothstep(7.0, 34.0, distance(world.xz, focus().xz + vec2(0.0, 3.0)));
    let banks = sin(world.x * 0.21 + globals.time * 0.23 + 2.0 * sin(world.z * 0.17)) * 0.5 + 0.5;
    return lighting.fog_density * (far + lighting.fog_density * 0.22 * banks) * 0.8;
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    var world = (get_world_from_local(in.instance) * vec4(in.position, 1.0)).xyz;
    let normal = mesh_normal_local_to_world(in.normal, in.instance);
    let time = globals.time;
#ifdef WATER
    let tide = 0.035 * sin(time * 0.9) + lighting.flood;
    world.y += tide;
#else ifdef WEATHER
    // A speck's corners share one position.
    let flutter = sin(time * 0.8 + in.position.zxy * 3.0) * 0.5;
    let corner = focus() - WEATHER_BOX * vec3(0.5, 0.12, 0.55);
    let drifted = (in.position * WEATHER_BOX + lighting.wind * time * in.sway + flutter - corner) / WEATHER_BOX;
    world = corner + fract(drifted) * WEATHER_BOX + in.speck_corner;
#else ifndef GROUND
    let gust = time * 1.6 + world.x * 0.35 + world.z * 0.23;
    world += vec3(sin(gust), 0.25 * sin(gust * 1.9), 0.6 * cos(gust * 0.7)) * in.sway;
#endif

    let glow = in.glow;
#ifdef WATER
    // A warm fog over blue water turns it grey.
    let fog = fog_at(world) * (0.2 + lighting.fog_density);
#else
    let fog = fog_at(world);
#endif
    let direct = clamp(dot(normal, lighting.toward_sun) / lighting.toward_sun.y, 0.0, 1.3);
#ifdef WATER
    let deepened = smoothstep(0.0, 0.5, in.depth + lighting.flood) * (1.0 - smoothstep(0.2, 1.4, in.depth));
    let paint = mix(in.colour.rgb, lighting.flooded, saturate(2.0 * lighting.flood) * deepened);
#else
    let paint = in.colour.rgb;
#endif
    let lit = paint * (1.0 - glow) * (1.0 - fog);
    let sunlit = lit * lighting.sun * direct * 0.7;
    // A little light from the camera keeps the faces that are turned from the sun readable.
    let ambient = lighting.sky * (0.8 + 0.2 * normal.y) + 0.16 * max(normal.z, 0.0);
#ifdef HIGH
    let shine = 1.0 + 1.2 * glow * glow;
#else
    let shine = 1.1;
#endif
    let colour = lit * ambient + sunlit + in.colour.rgb * glow * shine * (1.0 - fog) + lighting.fog * fog;

    var out: Fragment;
    out.clip = view.clip_from_world * vec4(world, 1.0);
    out.colour = vec4(mix(colour, vec3(1.0), lighting.flash * 0.85), 1.0);
    out.place = vec3(world.xz / lighting.texture_metres, 0.0);
#ifdef GROUND
    out.colour.a = smoothstep(0.02, 0.1, -world.y);
    out.place.z = in.trail;
    out.haze = vec4(lighting.fog * fog, 1.0 - fog);
#else ifdef WATER
    out.colour.a = in.depth + tide;
    out.place.z = 1.0 - fog;
#else ifdef SCENERY
    let seen = (view.view_from_world * vec4(world, 1.0)).xyz;
    out.place = vec3(seen.xy / -seen.z * distance(view.world_position, focus()) * in.colour.a, world.z - focus().z + 30.0 * (1.0 - in.colour.a));
    out.colour.a = world.y - lighting.focus_height + 1.0;
#else ifdef MARK
    out.colour = in.colour;
    out.clip = view.clip_from_world * vec4(world + normalize(view.world_position - world) * in.depth, 1.0);
#else ifdef SILHOUETTE
    out.colour = vec4(lighting.silhouette, 0.7);
    out.clip = view.clip_from_world * vec4(world + normalize(view.world_position - world) * SILHOUETTE_METRES, 1.0);
#else ifdef WEATHER
    out.colour = vec4(in.colour.rgb * shine, in.colour.a * sin(fract(drifted.y) * 3.14159));
#endif
#ifdef HIGH
    out.sunlit = sunlit * (1.0 - lighting.flash);
    out.world = world;
    out.normal = normal;
#endif
    return out;
}

fn sea(colour: vec3<f32>, depth: f32, place: vec2<f32>, clearness: f32) -> vec3<f32> {
    let time = globals.time;
    let drift = textureSampleLevel(pattern, pattern_sampler, place * 0.7 + time * vec2(0.008, 0.013), 0.0) - 0.5;
    // The peaks of the drifting noise, which swell and sink.
    let swell = sin(time * 0.9 + place.x * 9.0 + place.y * 14.0);
    let glint = smoothstep(0.0, 0.02, drift.b - 0.31 - 0.07 * swell);
    let shore = depth + 0.13 * drift.b;
    let wash = 1.0 - smoothstep(0.07, 0.09, shore);
    let breaker = smoothstep(0.84, 0.93, sin(shore * 15.0 + time * 1.3)) * (1.0 - smoothstep(0.2, 0.6, shore));
    let foam = max(wash, max(0.75 * breaker, 0.3 * glint)) * clearness;
    return mix(colour * (1.0 + 0.2 * smoothstep(0.05, 0.08, drift.b) + 0.1 * drift.b), lighting.sky * 0.75 + lighting.sun * 0.74, foam);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef MARK
    return in.colour;
#else ifdef SILHOUETTE
    return in.colour;
#else ifdef WEATHER
    return in.colour;
#else
    var colour = in.colour.rgb;
#ifdef SCENERY
    let hides = (1.0 - smoothstep(2.5, 7.5, dot(in.place.xy, in.place.xy))) * saturate(in.place.z - 0.4) * saturate(in.colour.a * 2.0 - 1.2);
    // An ordered dither, so that faded faces need no sorting.
    let pixel = vec2<u32>(in.clip.xy);
    let across = pixel.x ^ pixel.y;
    let threshold = ((across & 1u) << 3u) | ((pixel.y & 1u) << 2u) | (across & 2u) | ((pixel.y & 2u) >> 1u);
    if hides * 17.0 > f32(threshold) + 0.5 {
        discard;
    }
#endif
#ifdef HIGH
    let view_z = (view.view_from_world * vec4(in.world, 1.0)).z;
    colour -= in.sunlit * (1.0 - fetch_directional_shadow(0u, vec4(in.world, 1.0), in.normal, view_z, in.clip.xy));
#endif
#ifdef GROUND
    let detail = textureSampleLevel(pattern, pattern_sampler, in.place.xy, 0.0);
    // The texture frays the edge of a trail.
    let trodden = smoothstep(0.47, 0.53, in.place.z + 0.7 * (detail.r - 0.5) + 0.14 * (detail.b - 0.5));
    let bare = max(in.colour.a, 0.75 * trodden);
    let earth = (colour - in.haze.rgb) * mix(vec3(1.0), lighting.trail, trodden) * 2.0 * mix(detail.r, detail.g, bare);
    colour = mix(earth, lighting.pool * in.haze.a * (0.6 + 0.7 * detail.b), detail.a * (1.0 - max(in.colour.a, trodden))) + in.haze.rgb;
#else ifdef WATER
    colour = sea(colour, in.colour.a, in.place.xy, in.place.z);
#endif
    return vec4(colour, 1.0);
#endif
}
