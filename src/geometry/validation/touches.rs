//! Groups the pairs of edges that touch into one fault for each cause.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::{EdgeId, Fault, Point, Rings};

/// Two edges that share the stretch between `ends`, which may be a single point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub edges: [EdgeId; 2],
    pub ends: [Point; 2],
    /// The second edge follows the first and runs back along it.
    pub is_spike: bool,
}

/// Touches that share a point have one cause: a vertex on an edge is one fault, and so is a whole shared border.
pub(super) fn group(rings: &Rings, touches: &[Touch]) -> Vec<Fault> {
    let mut parents: Vec<usize> = (0..touches.len()).collect();
    let root = |parents: &mut [usize], mut member: usize| {
        while parents[member] != member {
            parents[member] = parents[parents[member]];
            member = parents[member];
        }
        member
    };
    let mut first_at = FxHashMap::default();
    for (number, touch) in touches.iter().enumerate() {
        for end in touch.ends {
            let earlier = root(&mut parents, *first_at.entry(end.key()).or_insert(number));
            let own = root(&mut parents, number);
            parents[own] = earlier;
        }
    }
    let mut by_cause: Vec<(usize, Touch)> = (0..touches.len())
        .map(|n| (root(&mut parents, n), touches[n]))
        .collect();
    by_cause.sort_unstable_by_key(|member| member.0);

    let mut faults = Vec::new();
    for members in by_cause.chunk_by(|a, b| a.0 == b.0) {
        let mut members: Vec<Touch> = members.iter().map(|member| member.1).collect();
        faults.extend(members.iter().filter(|touch| touch.is_spike).map(|spike| {
            let tip = spike.edges[0].next(rings).start();
            Fault::Spike {
                tip: rings.place(tip),
                edges: spike.edges.map(|e| e.place(rings)),
                at: rings.point(tip),
            }
        }));
        drop_what_spikes_explain(rings, &mut members);
        let points = members.iter().flat_map(|touch| touch.ends);
        if let (Some(at), Some(until)) = (
            points.clone().min_by_key(|p| p.key()),
            points.max_by_key(|p| p.key()),
        ) {
            let mut edges: Vec<_> = members
                .iter()
                .flat_map(|touch| touch.edges)
                .map(|e| e.place(rings))
                .collect();
            edges.sort_unstable();
            edges.dedup();
            // Adding zero settles which of 0 and -0 is reported.
            faults.push(Fault::Touching {
                edges,
                at: at + Point::ZERO,
                until: until + Point::ZERO,
            });
        }
    }
    faults.sort_by_key(|fault| (fault.sort_key(), fault.at().map(Point::key)));
    faults
}

/// A ring that runs out and back along itself touches itself all the way, and the spike is the one cause.
fn drop_what_spikes_explain(rings: &Rings, members: &mut Vec<Touch>) {
    if !members.iter().any(|touch| touch.is_spike) {
        return;
    }
    let involved: FxHashSet<EdgeId> = members.iter().flat_map(|touch| touch.edges).collect();
    let mut spike_of = FxHashMap::default();
    for spike in members.iter().filter(|touch| touch.is_spike) {
        let mut open = vec![spike.edges[0]];
        while let Some(edge) = open.pop() {
            if (involved.contains(&edge) || !edge.has_length(rings))
                && !spike_of.contains_key(&edge)
            {
                spike_of.insert(edge, spike.edges[0]);
                open.extend(edge.neighbours(rings));
            }
        }
    }
    members.retain(|touch| {
        spike_of
            .get(&touch.edges[0])
            .is_none_or(|own| spike_of.get(&touch.edges[1]) != Some(own))
    });
}
