//! Opens the recordings of a show on threads of their own, so that no click waits for one.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread::JoinHandle;

use kinedeck_model::{Limits, Recording, Warning};

use super::library::{Need, Opened, key, open};

/// A long clip then keeps no short sound waiting.
const WORKERS: usize = 2;

type Place = OnceLock<Result<Opened, Warning>>;
type Order = (Arc<Recording>, Weak<Place>);

pub struct Shelf {
    /// To remove one stops the work on it.
    places: BTreeMap<(String, bool), Arc<Place>>,
    orders: Option<Sender<Order>>,
    workers: Vec<JoinHandle<()>>,
}

fn work(orders: &Mutex<Receiver<Order>>, limits: Limits) {
    let next = || orders.lock().ok()?.recv().ok();
    for (recording, place) in std::iter::from_fn(next).filter(|(_, place)| place.strong_count() > 0) {
        let opened = open(&recording, Need::All, limits, &|| place.strong_count() == 0);
        if let Some(place) = place.upgrade() {
            place.get_or_init(|| opened.map_err(|failure| failure.warning(&recording)));
        }
    }
}

impl Shelf {
    pub fn new(limits: Limits) -> Self {
        let (sender, orders) = mpsc::channel();
        let workers = std::iter::repeat_n(Arc::new(Mutex::new(orders)), WORKERS)
            .filter_map(|orders| std::thread::Builder::new().spawn(move || work(&orders, limits)).ok());
        Self { places: BTreeMap::new(), orders: Some(sender), workers: workers.collect() }
    }

    /// Opens these, the first first, and lets go of all others.
    pub fn stock<'a>(&mut self, recordings: impl IntoIterator<Item = &'a Arc<Recording>>) {
        let mut before = std::mem::take(&mut self.places);
        for recording in recordings {
            self.places.extend(before.remove_entry(&key(recording)));
            self.place(recording);
        }
    }

    /// `None` until it has been opened.
    pub fn get(&mut self, recording: &Arc<Recording>) -> Option<Result<Opened, Warning>> {
        self.place(recording).get().cloned()
    }

    fn place(&mut self, recording: &Arc<Recording>) -> &Place {
        self.places.entry(key(recording)).or_insert_with(|| {
            let place = Arc::default();
            let _ = self.orders.as_ref().map(|orders| orders.send((recording.clone(), Arc::downgrade(&place))));
            place
        })
    }
}

/// The workers are waited for, so that they leave neither ffmpeg nor its files behind.
impl Drop for Shelf {
    fn drop(&mut self) {
        (self.places, self.orders) = Default::default();
        self.workers.drain(..).for_each(|worker| drop(worker.join()));
    }
}
