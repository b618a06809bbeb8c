//! A model of moving along one axis, and the rule that steers to a spot by it.

/// How a character speeds up and slows down: on foot, in the air, on a rope or on a ladder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gait {
    pub speed: f32,
    /// Infinite when instant.
    pub acceleration: f32,
    /// Infinite when instant.
    pub braking: f32,
    /// Whether letting go brakes as well as pushing the other way does.
    pub coasts: bool,
    /// The acceleration from rest, which is the greatest if drag grows with speed.
    pub kick: f32,
    /// The distance that each pixel a second of a last, low speed carries it once let go.
    pub creep: f32,
}

impl Gait {
    /// For what a controller cannot do at all.
    pub const NONE: Self = Self {
        speed: 0.0,
        acceleration: 0.0,
        braking: 0.0,
        coasts: true,
        kick: 0.0,
        creep: 0.0,
    };

    #[inline]
    pub fn is_instant(&self) -> bool {
        self.acceleration == f32::INFINITY && self.braking == f32::INFINITY
    }

    /// How far it slides from a speed, which keeps its sign.
    #[inline]
    pub fn slide(&self, speed: f32) -> f32 {
        speed * speed.abs() / (2.0 * self.braking)
    }

    /// The speed below which it lets go, as pushing back would only send it the other way.
    #[inline]
    fn gentle(&self, frame: f32) -> f32 {
        frame
            * if self.coasts {
                self.braking
            } else {
                1.1 * self.braking.max(self.kick)
            }
    }

    /// The slide for frames of some length, in each of which the speed drops before the move.
    #[inline]
    fn slide_by_frames(&self, speed: f32, frame: f32) -> f32 {
        let loss = self.braking * frame;
        if speed <= self.gentle(frame) {
            return speed.max(0.0) * self.creep;
        }
        let frames = (speed / loss) as i32 as f32;
        frames * frame * (speed - loss * (frames + 1.0) / 2.0) + loss * self.creep
    }

    /// The distance to full speed from a speed, which is negative when going the other way.
    #[inline]
    pub fn run_up(&self, speed: f32) -> f32 {
        let forward = speed.clamp(0.0, self.speed);
        (self.speed * self.speed - forward * forward) / (2.0 * self.acceleration)
            + self.slide(speed.min(0.0))
    }

    /// The time lost against full speed, while gaining it from a speed that is not negative.
    #[inline]
    pub fn lag(&self, speed: f32) -> f32 {
        let short = (self.speed - speed).max(0.0);
        short * short / (2.0 * self.acceleration * self.speed)
    }

    /// How far it gets in a time, from a speed that is not negative.
    pub fn distance_in(&self, seconds: f32, speed: f32) -> f32 {
        if speed >= self.speed || self.acceleration == 0.0 {
            speed * seconds
        } else if seconds * self.acceleration >= self.speed - speed {
            self.speed * (seconds - self.lag(speed))
        } else {
            (speed + self.acceleration * seconds / 2.0) * seconds
        }
    }

    /// The time to go a signed distance and stop there, from a signed speed.
    #[inline]
    pub fn time_to_stop_at(&self, distance: f32, speed: f32) -> f32 {
        if self.is_instant() {
            return distance.abs() / self.speed;
        }
        let (mut distance, mut speed) = (distance.abs(), speed * distance.signum());
        let mut seconds = 0.0;
        if speed < 0.0 || self.slide(speed) > distance {
            seconds = speed.abs() / self.braking;
            (distance, speed) = ((distance - self.slide(speed)).abs(), 0.0);
        }
        if distance >= self.run_up(speed) + self.slide(self.speed) {
            return seconds
                + distance / self.speed
                + self.lag(speed)
                + self.speed / (2.0 * self.braking);
        }
        let (up, down) = (self.acceleration.recip(), self.braking.recip());
        let peak = ((2.0 * distance + speed * speed * up) / (up + down)).sqrt();
        seconds + (peak - speed) * up + peak * down
    }

    /// The shortest move that it can make from rest: no spot can be hit more finely.
    #[inline]
    pub fn grain(&self, frame: f32) -> f32 {
        let speed = (self.kick * frame).min(self.speed);
        speed * frame + self.slide_by_frames(speed, frame)
    }

    /// Which way to push, as -1, 0 or 1, to slow down.
    #[inline]
    pub fn brake(&self, speed: f32, frame: f32) -> f32 {
        if self.coasts || speed.abs() <= self.gentle(frame) {
            0.0
        } else {
            -speed.signum()
        }
    }

    /// Which way to push, as -1, 0 or 1, to come to rest a signed distance away as soon as can be.
    /// It pushes on for as long as it could still stop in time afterwards.
    #[inline]
    pub fn steer(&self, distance: f32, speed: f32, frame: f32) -> f32 {
        let sign = distance.signum();
        if self.braking == 0.0 {
            return sign;
        }
        let (toward, distance) = (speed * sign, distance.abs());
        let pushed = (toward + self.kick * frame).min(self.speed.max(toward));
        let reach = pushed * frame + self.slide(pushed.max(0.0));
        if reach + self.speed * (frame + self.creep) < distance {
            return sign;
        }
        // Half a grain is as near as it can get. Asking for more would step to and fro for ever.
        let near = 0.505 * self.grain(frame) * (speed.abs() / self.speed).clamp(1.0, 2.0);
        let braked = self.slide_by_frames(toward.abs(), frame).copysign(toward);
        let reach = pushed * frame + self.slide_by_frames(pushed, frame);
        // A body that is creeping to rest close by is left to, as a push would only throw it past.
        let is_creeping = self.creep > 0.0
            && speed != 0.0
            && speed.abs() <= self.gentle(frame)
            && distance < 3.0 * near;
        if !is_creeping && (distance - braked).abs() > near && reach <= distance + near {
            sign
        } else {
            self.brake(speed, frame)
        }
    }
}
