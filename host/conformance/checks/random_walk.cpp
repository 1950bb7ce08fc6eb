#include "checks/random_walk.hpp"

#include <fmt/ranges.h>

#include "checks/test.hpp"
#include "journeyman/preference.hpp"

namespace journeyman::conformance {

jm_domain_host RandomWalk::host_for(RandomWalk& walk) {
    return {
        sizeof(jm_domain_host), &walk,
        [](void* state) -> std::uint32_t { return static_cast<RandomWalk*>(state)->overrun() > 0; },
        [](void* state, const double* /*objectives*/) -> std::uint32_t {
            const RandomWalk& self = *static_cast<RandomWalk*>(state);
            return self.preference() != nullptr && self.offer_count_ < self.offers_.size();
        },
        [](void* state, const jm_solution* solution, const double* objectives) {
            static_cast<RandomWalk*>(state)->keep_offer(solution, objectives);
        }};
}

RandomWalk::RandomWalk(const Instance& instance, std::uint64_t seed)
    : instance_(instance),
      random_(seed),
      context_(instance, host_for(*this), seed),
      current_(context_.create()),
      mate_(context_.create()) {
    std::ranges::generate(offers_, [&] { return context_.create(); });
    weights_.fill(1 / static_cast<double>(instance.objective_count()));
    preference_ = jm::weighted_sum(weights_.data());
}

void RandomWalk::keep_offer(const jm_solution* solution, const double* objectives) noexcept {
    try {
        if (offer_count_ < offers_.size()) {
            Value value;
            context_.minimise(objectives, value.objectives);
            context_.copy(solution, value, *offers_[offer_count_++]);
        }
    } catch (...) {
        failure_ = std::current_exception();
    }
}

const jm_preference* RandomWalk::preference() const {
    return instance_.objective_count() > 1 ? &preference_ : nullptr;
}

void RandomWalk::construct() {
    under("constructing", [&] { context_.construct(preference(), *current_); });
}

jm_move& RandomWalk::draw_move() {
    const std::span<const jm_heuristic> heuristics = instance_.heuristics();
    if (planned_++ % (8 * heuristics.size()) == 0) {
        construct();
        current_.swap(mate_);
        construct();
    }
    std::ranges::generate(weights_, [&] { return random_.uniform(0.05, 1); });
    preference_.scalarisation = random_.chance(0.5) ? JM_WEIGHTED_SUM : JM_TCHEBYCHEFF;

    const auto number = static_cast<std::uint32_t>(random_.below(heuristics.size()));
    const auto level = [&] { return std::clamp(random_.uniform(-0.2, 1.2), 0.0, 1.0); };
    const auto sometimes = [&](std::uint32_t use) {
        return (heuristics[number].uses & use) != 0 && random_.chance(0.3);
    };
    move_ = {sizeof move_, number,
             level(),      level(),
             jm::infinity, jm::infinity,
             preference(), heuristics[number].kind == JM_CROSSOVER ? mate_->handle : nullptr};
    if (sometimes(JM_USES_VIOLATION_PRICE)) {
        move_.violation_price = random_.uniform(0.1, 10);
    }
    if (sometimes(JM_USES_CUTOFF) && current_->feasible()) {
        move_.cutoff = objective_of(*current_);
    }
    return move_;
}

Context::CallOutcome RandomWalk::apply() {
    offer_count_ = 0;
    Context::CallOutcome call_outcome;
    under(culprit(), [&] {
        call_outcome = context_.apply(move_, *current_, [] {});
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    });
    return call_outcome;
}

void RandomWalk::allow(double seconds) {
    clock_.restart();
    allowed_ = seconds;
}

std::string RandomWalk::culprit() const {
    return fmt::format("the {} '{}'", heuristic_kinds.at(kind()),
                       jm::view(instance_.heuristic_names()[move_.heuristic]));
}

double RandomWalk::objective_of(const Value& value) const {
    return preference() == nullptr
               ? value.objectives[0]
               : jm::scalarise(preference_, {value.objectives.data(), instance_.objective_count()});
}

std::string RandomWalk::text_of(const Solution& solution) {
    if (const std::string format = instance_.domain().own_format(); !format.empty()) {
        return solution.owner->write(solution, format);
    }
    const Value value = solution.owner->recompute(solution);
    return fmt::format("{} {} {}", value.objectives, value.violation,
                       solution.owner->json(solution));
}

}  // namespace journeyman::conformance
