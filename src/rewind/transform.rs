//! Rigid transforms, in the types that queries work in.

use glam::{DQuat, DVec3, DVec4};

use super::body::Pose;
use crate::layout::lerp;

#[derive(Clone, Copy)]
pub(crate) struct Transform {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Transform {
    pub const WORLD: Self = Self { position: DVec3::ZERO, rotation: DQuat::IDENTITY };

    #[inline]
    pub fn point(self, local: DVec3) -> DVec3 {
        self.position + self.rotation * local
    }

    pub fn then(self, local: Self) -> Self {
        Self { position: self.point(local.position), rotation: self.rotation * local.rotation }
    }

    pub fn pose(self) -> Pose {
        Pose { position: self.position.to_array(), rotation: self.rotation.to_array() }
    }
}

impl From<Pose> for Transform {
    fn from(pose: Pose) -> Self {
        let rotation = DVec4::from(pose.rotation).normalize_or(DVec4::W);
        Self { position: pose.position.into(), rotation: DQuat::from_vec4(rotation) }
    }
}

#[inline]
pub(super) fn lerp_point(from: DVec3, to: DVec3, weight: f64) -> DVec3 {
    lerp(from.into(), to.into(), weight).into()
}

pub(super) fn unit(rotation: [f64; 4]) -> DQuat {
    DQuat::from_array(rotation).normalize()
}
