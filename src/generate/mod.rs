//! A described sky to a pack.
