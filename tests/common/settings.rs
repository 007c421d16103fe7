//! How long the property tests hunt.

fn setting(name: &str) -> Option<u64> {
    std::env::var(name)
        .ok()
        .map(|value| value.parse().expect(name))
}

/// `SEED=7 EFFORT=100 cargo test` turns the property tests into a longer hunt.
pub fn seed() -> u64 {
    setting("SEED").unwrap_or(1)
}

pub fn rounds(usual: usize) -> usize {
    usual * setting("EFFORT").unwrap_or(1) as usize
}
