//! A colour, written as in a web page.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Linear red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub Vec3);

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a colour; write six hex digits, as in \"#3fa34d\"")]
pub struct BadColour(String);

impl Colour {
    /// From sRGB, as `0xRR_GG_BB`.
    pub fn hex(srgb: u32) -> Self {
        let channel = |shift: u32| libm::powf((srgb >> shift & 0xff) as f32 / 255.0, 2.2);
        Self(Vec3::new(channel(16), channel(8), channel(0)))
    }

    pub fn srgb(self) -> u32 {
        let channel = |linear: f32| (libm::powf(linear, 1.0 / 2.2) * 255.0).round() as u8;
        let [red, green, blue] = self.0.to_array().map(channel);
        u32::from_be_bytes([0, red, green, blue])
    }

    /// The bits of each channel, for use as a map's key, which floats can't be.
    pub fn bits(self) -> [u32; 3] {
        self.0.to_array().map(f32::to_bits)
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(self.0.lerp(other.0, share.clamp(0.0, 1.0)))
    }

    pub fn shade(self, brightness: f32) -> Self {
        Self(self.0 * brightness)
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        format!("#{:06x}", colour.srgb())
    }
}

impl TryFrom<String> for Colour {
    type Error = BadColour;

    fn try_from(text: String) -> Result<Self, BadColour> {
        let digits = text.trim().trim_start_matches('#');
        match u32::from_str_radix(digits, 16) {
            Ok(srgb) if digits.len() == 6 && !digits.starts_with('+') => Ok(Self::hex(srgb)),
            _ => Err(BadColour(text)),
        }
    }
}
