#include "strategy/acceptance.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace strategy {
namespace {

// A rule's first 1% of the budget, in which it estimates the parameters that were not set.
class CalibrationPeriod {
public:
    bool lasts(const Proposal& proposal) {
        end_ = std::min(end_, proposal.progress + 0.01);
        return proposal.progress < end_;
    }

private:
    double end_ = 2;
};

template <class Test>
class Rule : public Acceptance {
public:
    explicit Rule(Test test) : test_(std::move(test)) {}

    bool accept(const Proposal& proposal) override { return test_(proposal); }

private:
    Test test_;
};

template <class Test>
std::unique_ptr<Acceptance> rule_of(Test test) {
    return std::make_unique<Rule<Test>>(std::move(test));
}

bool improves(const Proposal& proposal) { return proposal.candidate < proposal.current; }
bool is_no_worse(const Proposal& proposal) { return proposal.candidate <= proposal.current; }

// Until the history is complete every entry would be the initial cost, so its length can be left
// open that long.
class LateAcceptance {
public:
    explicit LateAcceptance(std::optional<std::size_t> length) : length_(length) {}

    bool operator()(const Proposal& proposal) {
        if (costs_.empty()) {
            initial_ = proposal.current;
        }
        if (!length_ && (!calibration_.lasts(proposal) || costs_.size() == max_length)) {
            length_ = costs_.size();
        }
        if (costs_.size() != length_) {
            costs_.push_back(initial_);
        }
        position_ = position_ + 1 < costs_.size() ? position_ + 1 : 0;
        double& earlier = costs_[position_];
        const bool accepted = is_no_worse(proposal) || proposal.candidate <= earlier;
        earlier = accepted ? proposal.candidate : proposal.current;
        return accepted;
    }

private:
    static constexpr std::size_t max_length = 1 << 22;

    std::optional<std::size_t> length_;
    CalibrationPeriod calibration_;
    std::vector<double> costs_;
    std::size_t position_ = 0;
    double initial_ = 0;
};

class Annealing {
public:
    Annealing(std::optional<double> range, jm::Random& random) : range_(range), random_(random) {}

    bool operator()(const Proposal& proposal) {
        mean_.observe(proposal);
        if (is_no_worse(proposal)) {
            return true;
        }
        const double temperature = range_.value_or(mean_.value()) * (1 - proposal.progress);
        return temperature > 0 &&
               random_.chance(std::exp((proposal.current - proposal.candidate) / temperature));
    }

private:
    std::optional<double> range_;
    jm::Random& random_;
    MeanImprovement mean_;
};

class GreatDeluge {
public:
    explicit GreatDeluge(std::optional<double> range) : range_(range) {}

    bool operator()(const Proposal& proposal) {
        if (calibration_.lasts(proposal)) {
            after_descent_ = proposal.best;
        }
        const double range = range_.value_or(after_descent_ - proposal.best);
        return improves(proposal) ||
               proposal.candidate <= proposal.best + range * (1 - proposal.progress);
    }

private:
    std::optional<double> range_;
    CalibrationPeriod calibration_;
    double after_descent_ = 0;
};

class RecordToRecord {
public:
    explicit RecordToRecord(std::optional<double> range) : range_(range) {}

    bool operator()(const Proposal& proposal) {
        mean_.observe(proposal);
        return improves(proposal) ||
               proposal.candidate <= proposal.best + range_.value_or(mean_.value());
    }

private:
    std::optional<double> range_;
    MeanImprovement mean_;
};

}  // namespace

std::unique_ptr<Acceptance> make_acceptance(AcceptanceRule rule, const AcceptanceOptions& options,
                                            jm::Random& random) {
    switch (rule) {
        case AcceptanceRule::all_moves:
            return rule_of([](const Proposal&) { return true; });
        case AcceptanceRule::only_improving:
            return rule_of(improves);
        case AcceptanceRule::naive:
            return rule_of([&random, probability = options.probability](const Proposal& proposal) {
                return improves(proposal) || random.chance(probability);
            });
        case AcceptanceRule::late_acceptance:
            return rule_of(LateAcceptance(options.history));
        case AcceptanceRule::annealing:
            return rule_of(Annealing(options.range, random));
        case AcceptanceRule::great_deluge:
            return rule_of(GreatDeluge(options.range));
        case AcceptanceRule::record_to_record:
            return rule_of(RecordToRecord(options.range));
        case AcceptanceRule::improving_or_equal:
            break;
    }
    return rule_of(is_no_worse);
}

}  // namespace strategy
