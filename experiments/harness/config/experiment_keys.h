// The readers of an experiment's own keys. Each takes null for a key that is absent.
#pragma once

#include "experiments/harness/config/document.h"

namespace glint {

void read_scales(Node* levels, Node* framings, Configuration& common);
void read_seeds(Node* node, Experiment& experiment);
std::vector<std::string> read_metrics(Node* list);
void read_chains(Node* list, std::span<const ChainSpec> own_chains, std::span<const uint64_t> seeds,
                 Document& document);
std::vector<Expectation> read_expectations(Node& list);
Published read_published(Node& node);
// As results spell it.
std::string as_metric(const Node& node);
void read_baseline(Node* node, Experiment& experiment);
// After the metrics and the sweep.
void read_plot(Node* node, Experiment& experiment);

}  // namespace glint
