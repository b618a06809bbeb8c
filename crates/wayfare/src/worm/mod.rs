//! Worms in continuous space.
