use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Remembers a pure function's results, for all threads. When full, it starts afresh.
pub struct Cache<K, V> {
    entries: Mutex<HashMap<K, V>>,
    capacity: usize,
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { entries: Mutex::default(), capacity }
    }

    /// `make` runs unlocked. If two threads race, both get the first result.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        if let Some(known) = lock(&self.entries).get(&key) {
            return known.clone();
        }
        let value = make();
        let mut entries = lock(&self.entries);
        if entries.len() >= self.capacity {
            entries.clear();
        }
        entries.entry(key).or_insert(value).clone()
    }
}

/// Everything locked here is a cache, which stays valid if another thread panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
