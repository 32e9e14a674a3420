// The readers of an experiment's own keys. Each takes null for a key that is absent.
#pragma once

#include "experiments/harness/config/document.h"

namespace glint {

void read_scales(Fields& fields, Experiment& experiment);
void read_seeds(Node* node, Experiment& experiment);
void read_metrics(Node* list, Experiment& experiment);
// After the seeds.
void read_chains(Node* list, std::span<const ChainSpec> own_chains, const std::shared_ptr<Document>& document,
                 Experiment& experiment);
void read_baseline(Node* node, Experiment& experiment);
// After the metrics and the sweep.
void read_plot(Node* node, Experiment& experiment);

}  // namespace glint
