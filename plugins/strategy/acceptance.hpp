// The standard move acceptance criteria.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "journeyman/random.hpp"

namespace strategy {

enum class AcceptanceRule {
    all_moves,
    only_improving,
    improving_or_equal,
    naive,
    late_acceptance,
    annealing,
    great_deluge,
    record_to_record
};
inline constexpr const char* acceptance_names =
    "all-moves|only-improving|improving-or-equal|naive|late-acceptance|annealing|great-deluge|"
    "record-to-record";

// What is left empty is measured during the search.
struct AcceptanceOptions {
    double probability = 0.5;            // Of the naive rule.
    std::optional<std::size_t> history;  // Of late acceptance, in decisions.
    std::optional<double> range;         // Of annealing, great deluge and record-to-record.
};

struct Proposal {
    double candidate;
    double current;
    double best;      // Before this candidate.
    double progress;  // The share of the budget spent.
};

class Acceptance {
public:
    virtual ~Acceptance() = default;

    virtual bool accept(const Proposal& proposal) = 0;
};

// The generator must outlive the rule.
std::unique_ptr<Acceptance> make_acceptance(AcceptanceRule rule, const AcceptanceOptions& options,
                                            jm::Random& random);

// A measure of changes in cost that follows the objective's scale. Zero until there is one.
class MeanImprovement {
public:
    void observe(const Proposal& proposal) {
        if (proposal.candidate < proposal.current) {
            mean_ += (proposal.current - proposal.candidate - mean_) / ++count_;
        }
    }
    double value() const { return mean_; }

private:
    double mean_ = 0;
    double count_ = 0;
};

}  // namespace strategy
