// The lamps are baked into the vertices. The lantern is at the eye, so it needs no shadows.

#import bevy_pbr::{
    mesh_functions::{get_world_from_local, mesh_normal_local_to_world},
    mesh_view_bindings::{globals, view},
}

const LANTERN = vec3(1.25, 0.92, 0.58);
// Metres, between which things fade into the dark.
const DIM = 15.0;
const DARK = 26.0;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(5) colour: vec4<f32>,
    @location(8) glow: f32,
    @location(9) grain: u32,
    @location(10) lamplight: vec3<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) to_eye: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) light: vec3<f32>,
    // A place in the pattern, counted in stones or grains.
    @location(3) place: vec2<f32>,
    // The fourth number is how much it glows.
    @location(4) @interpolate(flat) colour: vec4<f32>,
    // How far each course is shifted, how wide the joints are, how much stones differ, and its
    // shine.
    @location(5) @interpolate(flat) bond: vec4<f32>,
}

struct Stonework {
    place: vec2<f32>,
    bond: vec3<f32>,
}

// Each of the six faces has its own colour and its own bond, so that a player can tell which was
// the floor. A sloping face blends the colours.
fn tint(normal: vec3<f32>) -> vec3<f32> {
    let x = select(vec3(1.1, 0.66, 0.52), vec3(0.95), normal.x > 0.0);
    let y = select(vec3(0.55, 0.7, 1.1), vec3(1.0, 0.96, 0.88), normal.y > 0.0);
    let z = select(vec3(1.08, 0.95, 0.55), vec3(0.55, 0.92, 0.85), normal.z > 0.0);
    return mat3x3(x, y, z) * (normal * normal);
}

fn stonework(at: vec3<f32>, normal: vec3<f32>) -> Stonework {
    const SQUARE_ON = 0.995;
    if normal.y > SQUARE_ON {
        return Stonework(at.xz / 1.5, vec3(0.0, 0.022, 0.5));
    } else if normal.y < -SQUARE_ON {
        return Stonework(at.xz, vec3(0.0, 0.2, 0.2));
    } else if normal.x > SQUARE_ON {
        return Stonework(at.zy / vec2(1.5, 0.75), vec3(0.5, 0.035, 0.45));
    } else if normal.x < -SQUARE_ON {
        return Stonework(at.zy / vec2(0.66, 0.3), vec3(0.5, 0.07, 0.6));
    } else if normal.z > SQUARE_ON {
        return Stonework(vec2(at.x + at.y, at.x - at.y) / 1.125, vec3(0.0, 0.04, 0.55));
    } else if normal.z < -SQUARE_ON {
        return Stonework(at.yx / vec2(1.8, 0.5), vec3(0.37, 0.05, 0.45));
    }
    let level = normalize(cross(vec3(0.0, 1.0, 0.0), normal));
    return Stonework(vec2(dot(at, level), dot(at, cross(normal, level))) / 0.78, vec3(0.5, 0.04, 0.45));
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let world = (get_world_from_local(in.instance) * vec4(in.position, 1.0)).xyz;
    var out: Fragment;
    out.clip = view.clip_from_world * vec4(world, 1.0);
    out.to_eye = view.world_position - world;
    out.normal = mesh_normal_local_to_world(in.normal, in.instance);
    out.light = in.lamplight * 0.62;
    out.colour = vec4(in.colour.rgb, in.glow);
    // Any flat view of space will do for speckles, so long as no wall is edge on to it.
    let slanted = vec2(dot(in.position, vec3(0.81, 0.17, -0.56)), dot(in.position, vec3(0.29, -0.86, 0.42)));
    out.place = slanted;
    switch in.grain {
        case 1u: {
            let stones = stonework(in.position, in.normal);
            out.place = stones.place;
            out.bond = vec4(stones.bond, 0.0);
            out.colour = vec4(in.colour.rgb * tint(in.normal), in.glow);
        }
        case 2u: {
            out.place = slanted * 30.0;
            out.bond = vec4(0.37, 0.0, 0.13, 1.0);
            // Metal is dark but where it shines.
            out.colour = vec4(in.colour.rgb * 0.62, in.glow);
        }
        case 3u: {
            out.place = slanted * 14.0;
            out.bond = vec4(0.37, 0.0, 0.16, 0.0);
        }
        case 4u: {
            out.place = slanted * 48.0;
            out.bond = vec4(0.37, 0.0, 0.26, 0.0);
        }
        default: { out.bond = vec4(0.0); }
    }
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

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let squared = dot(in.to_eye, in.to_eye);
    let nearness = inverseSqrt(squared);
#ifdef CUT_AWAY
    let lantern = vec3(1.5, 1.4, 1.25);
    let seen = 1.0;
#else
    let lantern = LANTERN / (1.0 + 0.13 * squared);
    let seen = saturate((DARK - squared * nearness) / (DARK - DIM));
#endif
#ifdef WATER
    let world = view.world_position - in.to_eye;
    let ripples = sin(world.yzx * 3.1 + sin(world.zxy * 2.3 + globals.time) * 1.4 + globals.time * 1.3);
    let facing = abs(dot(normalize(in.normal + ripples * 0.09), in.to_eye)) * nearness;
    let sheen = (1.0 - facing) * (1.0 - facing);
    let glint = smoothstep(0.985, 1.0, facing) * 0.5 + smoothstep(0.6, 0.95, ripples.x * ripples.y - ripples.z * 0.4) * 0.16;
    let light = in.light + lantern * 0.6 + 0.2;
    let colour = mix(in.colour.rgb, vec3(0.3, 0.62, 0.72), sheen) * light + glint * light;
    return vec4(colour * seen, 0.55 + 0.35 * sheen + glint * 0.4);
#else
    let course = floor(in.place.y);
    let along = in.place.x + course * in.bond.x;
    let stone = vec2(floor(along), course);
    let within = vec2(along, in.place.y) - stone - 0.5;
    // How much of a stone one pixel covers. Past a half, detail would only shimmer.
    let blur = fwidth(in.place);
    let detail = saturate(1.0 - 1.5 * max(blur.x, blur.y));
    let to_joint = 0.5 - abs(within);
    let faced = saturate((to_joint + 1e-3) / (in.bond.y + blur + 1e-4) + f32(in.bond.y == 0.0));
    var shade = (1.0 + (hash(stone) - 0.5) * in.bond.z * detail) * mix(0.22, 1.0, faced.x * faced.y);
#ifdef HIGH
    // Each stone weathers by itself. Where there are no joints, the grains do so in patches.
    let patches = select(in.place * 0.09, in.place * 3.0 + stone * 7.0, in.bond.y > 0.0);
    let is_sand = in.bond.y == 0.0 && in.bond.z > 0.25;
    // Sand lies at every slope, so one flat view of it would be smeared somewhere.
    let at = view.world_position - in.to_eye;
    let drifts = noise(at.xy * 2.1) + noise(at.yz * 2.3) + noise(at.zx * 1.9) - 1.5;
    shade *= 1.0 + select(noise(patches) + 0.6 * noise(patches * 4.3) - 0.8, drifts * 0.4, is_sand) * min(in.bond.z * 1.6, 0.42);
#endif
    let facing = saturate(dot(in.normal, in.to_eye) * nearness);
    let square = facing * facing;
    let shine = in.bond.w * square * square * square;
    let light = in.light * (1.0 + 2.2 * shine) + lantern * (0.25 + 0.75 * facing + 2.4 * shine);
    let lit = in.colour.rgb * shade * light;
    // Bright light is eased off, or a wall at arm's length would burn out.
    let eased = lit / (1.0 + 0.45 * max(lit.r, lit.g));
#ifdef HIGH
    let glowing = in.colour.rgb * (1.0 + 1.4 * in.colour.a * in.colour.a);
#else
    let glowing = in.colour.rgb * 1.15;
#endif
    return vec4(mix(eased, glowing, in.colour.a) * seen, 1.0);
#endif
}
