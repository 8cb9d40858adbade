// The lamps are baked into the vertices. The lantern is at the eye, so it needs no shadows.
// Daylight belongs to the world outside, so it turns with gravity.

#import bevy_pbr::{
    mesh_functions::{get_world_from_local, mesh_normal_local_to_world},
    mesh_view_bindings::{globals, view},
}
#ifdef HIGH
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

struct Outside {
    // From the dungeon's frame to the cavern's.
    to_cavern: mat3x3<f32>,
    up: vec3<f32>,
    // How far the great gears have turned, in radians.
    gearing: f32,
    toward_sun: vec3<f32>,
    // 0 in a dungeon that has no windows.
    daylight: f32,
    // 1 for a view of the whole model from outside, in an even light.
    cut_away: f32,
    // The middle and the radius of the nearest things that move.
    movers: array<vec4<f32>, 6>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> outside: Outside;

// How another era is drawn in front of the player's own.
struct Veil {
    // The colour of its edge, as it wears away.
    glow: vec3<f32>,
    // The start of the band of the depth buffer that it has to itself.
    depth: f32,
    // The share of the view from which it has worn away.
    worn: f32,
    // It shows only in a circle of this radius, where 1 is half the height of the view.
    radius: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> veil: Veil;

const VEIL_BAND = 0.14;

const LANTERN = vec3(0.75, 0.55, 0.34);
const SUN = vec3(2.6, 2.0, 1.25);
const HAZE = vec3(0.02, 0.028, 0.045);
// Metres, between which things fade into the haze.
const DIM = 16.0;
const DARK = 40.0;
const SHAFT_METRES = 13.0;

const MASONRY = 1u;
const METAL = 2u;
const SAND = 4u;
const WOOD = 5u;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(5) colour: vec4<f32>,
    @location(8) glow: f32,
    @location(9) grain: u32,
    @location(10) lamplight: vec3<f32>,
    @location(11) depth: f32,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) to_eye: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) light: vec3<f32>,
    // A place in the pattern, in metres.
    @location(3) place: vec2<f32>,
    @location(4) colour: vec4<f32>,
    @location(5) glow: f32,
    @location(6) @interpolate(flat) grain: u32,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    var world = (get_world_from_local(in.instance) * vec4(in.position, 1.0)).xyz;
    var out: Fragment;
    out.normal = mesh_normal_local_to_world(in.normal, in.instance);
    out.light = in.lamplight * (0.42 + 0.16 * dot(out.normal, outside.up));
    out.colour = in.colour;
    out.glow = in.glow;
    out.grain = in.grain;
    let across = abs(in.normal);
    out.place = select(select(in.position.xy, in.position.xz, across.y > 0.6), in.position.zy, across.x > 0.72);
#ifdef SHAFTS
    world -= outside.toward_sun * in.depth * SHAFT_METRES;
    out.place = vec2(in.depth, saturate(-3.0 * dot(in.normal, outside.toward_sun)));
#else ifdef MOTES
    // A mote's normal is the way from its middle to this corner.
    out.place = in.normal.xy;
    out.light = in.lamplight;
#endif
    out.clip = view.clip_from_world * vec4(world, 1.0);
#ifdef VEILED
    out.clip.z = veil.depth * out.clip.w + VEIL_BAND * out.clip.z;
#endif
    out.to_eye = view.world_position - world;
    return out;
}

fn hash(cell: vec2<f32>) -> f32 {
    let mixed = fract(cell * vec2(0.1031, 0.0973) + cell.yx * 0.3719);
    return fract((mixed.x + 0.3) * (mixed.y + 0.7) * 437.5);
}

fn noise(at: vec2<f32>) -> f32 {
    let cell = floor(at);
    let share = smoothstep(vec2(0.0), vec2(1.0), at - cell);
    let near = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), share.x);
    return mix(near, mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), share.x), share.y);
}

// How much daylight reaches a point. With no shadow map, none does.
fn sunlight(in: Fragment, normal: vec3<f32>) -> vec3<f32> {
#ifdef HIGH
    let facing = dot(normal, outside.toward_sun) * outside.daylight;
    if facing > 0.02 {
        let world = vec4(view.world_position - in.to_eye, 1.0);
        let view_z = (view.view_from_world * world).z;
        return SUN * sqrt(facing) * fetch_directional_shadow(0u, world, normal, view_z, in.clip.xy);
    }
#endif
    return vec3(0.0);
}

// The soft shadow that the nearest movers cast on what is about them.
fn mover_shade(world: vec3<f32>, normal: vec3<f32>) -> f32 {
    var shade = 1.0;
    for (var index = 0; index < 6; index++) {
        let mover = outside.movers[index];
        let toward = mover.xyz - world;
        let squared = dot(toward, toward) + 1e-4;
        shade *= 1.0 - 0.85 * saturate(dot(toward, normal) * inverseSqrt(squared)) * saturate(mover.w * mover.w / squared);
    }
    return shade;
}

// A field of meshed gears on a far plane. Gives how much of it is metal, and the light on its edges.
fn gears(at: vec2<f32>, pitch: f32) -> vec2<f32> {
    let cell = floor(at / pitch);
    let odd = abs(cell.x + cell.y) % 2.0;
    let within = (at / pitch - cell - 0.5) * 2.0;
    let radius = length(within);
    let angle = atan2(within.y, within.x) + outside.gearing * (1.0 - 2.0 * odd) + odd * 0.131;
    let rim = 0.97 + 0.05 * clamp(3.0 * cos(angle * 24.0), -1.0, 1.0);
    let gap = min(min(0.76 - radius, radius - 0.22), abs(sin(angle * 3.0)) * radius / 3.0 - 0.045);
    let inside = min(min(rim - radius, -gap), radius - 0.07);
    let is_there = f32(hash(cell + 7.0) > 0.25);
    return vec2(smoothstep(0.0, 0.012, inside), 1.0 - smoothstep(0.012, 0.04, inside)) * is_there;
}

fn cavern(in: Fragment) -> vec3<f32> {
    let way = normalize(outside.to_cavern * -in.to_eye);
    let eye = outside.to_cavern * view.world_position;
    let sun = outside.to_cavern * outside.toward_sun;
    let nearness = saturate(dot(way, sun) * 0.5 + 0.5);
    let haze = mix(vec3(0.03, 0.09, 0.15), vec3(0.5, 0.68, 0.78), nearness * nearness);
    let strata = noise(vec2(atan2(way.z, way.x) * 9.0, way.y * 3.0)) + 0.5 * noise(way.xz * 23.0 + way.y * 5.0);
    var colour = haze * (0.7 + 0.35 * strata);
    let roof = way.xz / max(way.y, 0.05) - sun.xz / sun.y;
    let crack = abs(roof.x + 0.35 * noise(roof.yy * 2.5) - 0.17) + 0.05 * strata - 0.22 / (1.0 + roof.y * roof.y);
    colour += vec3(2.4, 2.2, 1.8) * (1.0 - smoothstep(-0.02, 0.02, crack)) * saturate(way.y * 4.0);
    let across = abs(way);
    let low = 1.0 - smoothstep(0.55, 0.85, way.y);
    for (var layer = 1.0; layer >= 0.0; layer -= 1.0) {
        let far = eye + way * (45.0 + 50.0 * layer) / max(max(across.x, across.z), -way.y);
        let flat = select(select(far.xy, far.zy, across.x > across.z), far.xz, -way.y > max(across.x, across.z));
        let gear = gears(flat + 13.0 * layer, 21.0 + 17.0 * layer);
        let metal = mix(vec3(0.035, 0.04, 0.04) + gear.y * vec3(0.5, 0.34, 0.12), haze, 0.15 + 0.45 * layer);
        colour = mix(colour, metal, gear.x * low);
    }
    return colour;
}

fn water(in: Fragment, lantern: vec3<f32>, nearness: f32) -> vec4<f32> {
    let world = view.world_position - in.to_eye;
    let ripples = sin(world.yzx * 3.1 + sin(world.zxy * 2.3 + globals.time) * 1.4 + globals.time * 1.3);
    let normal = normalize(in.normal + ripples * 0.06);
    let facing = abs(dot(normal, in.to_eye)) * nearness;
    let sheen = pow(1.0 - facing, 3.0);
    let sun = sunlight(in, normal);
    let glint = pow(saturate(dot(normal, normalize(in.to_eye * nearness + outside.toward_sun))), 120.0);
    let lace = noise(world.xy * 5.0 + globals.time) + noise(world.zy * 4.3 - globals.time) + noise(world.xz * 4.7);
    let foam = smoothstep(0.0, 0.35, in.glow * 1.5 - lace * 0.5) * 0.85;
    let streaks = smoothstep(0.6, 0.95, ripples.x * ripples.y - ripples.z * 0.4) * 0.07;
    let colour = mix(mix(in.colour.rgb, vec3(0.4, 0.66, 0.74), sheen) + streaks, vec3(0.9, 0.97, 1.0), foam);
    let light = in.light + lantern * 0.5 + sun * 0.35 + 0.25;
    return vec4(colour * light + glint * sun, max(mix(in.colour.a, 0.95, sheen), foam));
}

// How much lighter or darker than its colour a surface is.
fn pattern(in: Fragment, world: vec3<f32>, detail: f32, blur: vec2<f32>) -> f32 {
    var shade = 1.0;
    if in.grain == MASONRY {
        let course = floor(in.place.y * 2.0);
        let along = vec2(in.place.x + course * 0.5, in.place.y * 2.0);
        let to_joint = (0.5 - abs(fract(along) - 0.5)) * vec2(1.0, 0.5);
        let faced = saturate(to_joint / (0.012 + blur));
        shade = (1.0 + (hash(floor(along)) - 0.5) * 0.16) * mix(1.0, 0.6 + 0.4 * faced.x * faced.y, detail);
    }
#ifdef HIGH
    if in.grain == SAND {
        let drift = noise(world.xy * 0.9) + noise(world.zy * 1.1) + noise(world.xz * 0.8);
        let ripple = sin(dot(world, vec3(7.0, 5.0, 16.0)) + drift * 7.0);
        // Moving sand has no ripples.
        shade += ripple * 0.07 * detail * (1.0 - saturate(in.glow)) + (drift - 1.5) * 0.08;
    } else if in.grain == WOOD {
        shade += (noise(in.place * vec2(2.0, 38.0)) - 0.5) * 0.5 * detail;
    } else if in.grain != 0u {
        shade += (noise(in.place * 1.3) - 0.5) * 0.16 + (noise(in.place * 11.0) - 0.5) * 0.09 * detail;
    }
#endif
    return shade;
}

fn solid(in: Fragment, lantern: vec3<f32>, nearness: f32) -> vec3<f32> {
    let world = view.world_position - in.to_eye;
    let blur = fwidth(in.place);
    // Past this, detail would only shimmer.
    let detail = saturate(1.2 - 14.0 * max(blur.x, blur.y));
    let facing = saturate(dot(in.normal, in.to_eye) * nearness);
    let sun = sunlight(in, in.normal);
    var light = in.light + lantern * (0.25 + 0.75 * facing);
#ifdef HIGH
    light *= mover_shade(world, in.normal);
#endif
    var colour = in.colour.rgb * pattern(in, world, detail, blur);
    var glow = in.glow;
    if in.grain == METAL {
        // Metal is dark but where it mirrors the bright roof of the cavern, or the lantern.
        let mirrored = dot(reflect(-in.to_eye * nearness, in.normal), outside.up);
        colour *= 0.55 + 0.9 * smoothstep(0.1, 0.8, mirrored) + 1.6 * pow(facing, 10.0);
    } else if in.grain == SAND {
        let grains = floor(world * 55.0);
        let chance = hash(grains.xy + grains.z * vec2(17.0, 31.0) + floor(in.glow * globals.time * 20.0));
        let near = saturate(1.0 - 50.0 * max(blur.x, blur.y));
        let twinkle = f32(fract(chance * 91.0 + facing * 3.0) > 0.988) * near;
        colour *= 1.0 + (chance - 0.5) * 0.22 * near + 0.45 * pow(1.0 - facing, 4.0) + twinkle * (0.7 + sun.r);
        glow = 0.0;
    }
    let lit = colour * (light + sun);
    // Bright light is eased off, or a wall at arm's length would burn out.
    let eased = lit * 1.25 / (1.0 + 0.6 * max(lit.r, lit.g));
#ifdef HIGH
    return mix(eased, in.colour.rgb * (1.0 + 1.4 * glow * glow), glow);
#else
    return mix(eased, in.colour.rgb * 1.15, glow);
#endif
}

// From 0 to 1, for how late this part of the view wears away. It goes by the line of sight, so that
// a wall and all behind it go together.
fn toughness(to_eye: vec3<f32>) -> f32 {
    let way = normalize(to_eye);
    let patches = noise(way.xy * 3.0 + 9.0) + noise(way.zy * 3.3 + 4.0) + noise(way.xz * 2.7 + 6.0);
    let flakes = noise(way.xy * 23.0 + way.z * 7.0) + noise(way.zy * 19.0 + way.x * 11.0);
    return saturate(0.5 + way.y * 0.25 + (patches - 1.5) * 0.4 + (flakes - 1.0) * 0.09);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    var colour = surface(in);
#ifdef VEILED
    let from_middle = (in.clip.xy - view.viewport.xy) * 2.0 - view.viewport.zw;
    var left = 1.0;
    if veil.worn > 0.0 {
        left = toughness(in.to_eye) + 0.03 - veil.worn * 1.04;
    }
    if left < 0.0 || length(from_middle) > veil.radius * view.viewport.w {
        discard;
    }
    colour += vec4(veil.glow * (1.0 - smoothstep(0.0, 0.03, left)), 0.0);
#endif
    return colour;
}

fn surface(in: Fragment) -> vec4<f32> {
    let squared = dot(in.to_eye, in.to_eye);
    let nearness = inverseSqrt(squared);
    let lantern = mix(LANTERN / (1.0 + 0.16 * squared), vec3(0.6), outside.cut_away);
    let seen = max(saturate((DARK - squared * nearness) / (DARK - DIM)), outside.cut_away);
#ifdef PANES
    return vec4(mix(HAZE, cavern(in), seen), 1.0);
#else ifdef SHAFTS
    // It is brightest where the eye looks through the most of it.
    let out = normalize(in.colour.rgb - outside.toward_sun * dot(in.colour.rgb, outside.toward_sun));
    let through = dot(out, in.to_eye) * nearness;
    let fading = (1.0 - in.place.x) * (1.0 - in.place.x) * saturate(squared * 0.2);
    return vec4(SUN * 0.045 * through * through * fading * in.place.y * seen, 0.0);
#else ifdef MOTES
    let soft = saturate(1.0 - dot(in.place, in.place));
    return vec4(in.colour.rgb * (in.light + lantern), in.colour.a * soft * soft * seen * saturate(squared * 0.5));
#else ifdef WATER
    let colour = water(in, lantern, nearness);
    // A swimmer's own ripples would fill the view.
    return vec4(mix(HAZE, colour.rgb, seen), colour.a * smoothstep(0.1, 1.5, squared));
#else
    return vec4(mix(HAZE, solid(in, lantern, nearness), seen), 1.0);
#endif
}
