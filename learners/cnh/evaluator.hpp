// The link to the domain: it supplies the instance, and evaluates the solutions.
#pragma once

#include "cnh/task.hpp"
#include "journeyman/solver.hpp"

namespace cnh {

// Throws jm::BadInput for a problem that no CNH solves, or for too many nodes.
Task read_task(const jm::Search& search);

// Evaluates sequences through the domain, and converts its units to those of the unit square.
class Evaluator {
public:
    Evaluator(const jm::Search& search, const Task& task, Scalarisation scalarisation);

    // The scores live until the next call. With `keep`, the sequences are offered to the archive.
    std::span<const Score> score(std::span<const Sequence> sequences, const Vector& weights,
                                 bool keep);
    // The same preference in the domain's units. It must not outlive this object.
    jm_preference preference(const Vector& weights);

private:
    jm::Sequences domain_;
    std::size_t objectives_;
    Scalarisation scalarisation_;
    Vector units_{};
    Vector weights_{};
    Sequence items_;
    std::vector<std::uint64_t> offsets_;
    std::vector<double> values_;
    std::vector<double> violations_;
    std::vector<Score> scores_;
};

}  // namespace cnh
