#include "apprentice/transfer/searcher.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "apprentice/transfer/model.hpp"
#include "apprentice/transfer/policy.hpp"
#include "apprentice/transfer/repairs.hpp"

namespace apprentice::transfer {
namespace {

enum : jm::Slot { current_slot, candidate_slot, origin_slot, best_slot, slot_count };
enum Stage : std::uint16_t { alone, opening, following };

// A decision is carried out again and again, until it has had this many trials or this share of the
// budget.
constexpr double usual_burst_trials = 128;
constexpr double usual_burst_share = 1.0 / 4000;
constexpr double longest_descent = 0.01;

class Walk {
public:
    Walk(jm::Search& search, const Weights& weights)
        : search_(search),
          distance_(search),
          policy_(weights, search.brief(), search.seed()),
          burst_factor_(std::exp2(std::clamp(weights.readout.habits[habit::burst], -3.0F, 3.0F))),
          homecoming_(weights.readout.habits[habit::homecoming]) {
        search.reserve(slot_count);
        current_ = search.construct(current_slot);
        policy_.begin(current_.cost, search.progress());
    }

    void run() {
        search_until(homecoming_);
        if (best_ < current_.cost && !search_.done()) {
            search_.swap(best_slot, current_slot);
            current_ = search_.inspect(current_slot);
            search_.jump("return_to_best", current_.cost);
        }
        search_until(jm::infinity);
        search_.note("decisions", static_cast<double>(decisions_));
        search_.note("yardstick", policy_.chronicle().yardstick());
    }

private:
    void search_until(double progress) {
        while (!search_.done() && search_.progress() < progress) {
            const bool was_feasible = current_.feasible();
            burst(policy_.choose(search_.progress()));
            ++decisions_;
            // What was measured on prohibitive costs would let anything pass now.
            if (!was_feasible && current_.feasible()) {
                policy_.begin(current_.cost, search_.progress());
                repairs_ = {};
            }
            keep_if_best();
        }
    }

    void keep_if_best() {
        if (current_.cost < best_) {
            best_ = current_.cost;
            search_.copy(current_slot, best_slot);
        }
    }

    void burst(const Play& play) {
        const double began = search_.elapsed();
        const double quantum =
            decisions_ > 0 ? burst_factor_ * usual_burst_share * search_.budget() : 0;
        // Distances take time, so bursts that end early are watched only now and then.
        const bool watched = began >= next_watch_;
        if (watched) {
            search_.copy(current_slot, origin_slot);
            next_watch_ = began + quantum;
        }
        Tally tally;
        const bool feasible = current_.feasible();
        do {
            trial(play, tally);
        } while (!search_.done() && tally.trials < burst_factor_ * usual_burst_trials &&
                 search_.elapsed() - began < quantum && current_.feasible() == feasible);
        tally.time = static_cast<float>(search_.elapsed() - began);
        if (watched) {
            tally.watched = tally.time;
            if (tally.rejections < tally.trials) {
                tally.displacement = policy_.chronicle().displacement(distance_moved());
            }
        }
        policy_.learn(play, tally, current_.cost, search_.progress());
    }

    double distance_moved() {
        if (distance_) {
            return distance_(origin_slot, current_slot);
        }
        return search_.equal(origin_slot, current_slot) ? 0 : 1;
    }

    void trial(const Play& play, Tally& tally) {
        const double threshold = policy_.threshold(current_.cost);
        // The opening must see by how much calls fail.
        const bool in_place =
            !play.follower && policy_.chronicle().yardstick() > 0 &&
            (search_.heuristics()[play.opener.heuristic].uses & JM_USES_CUTOFF) != 0;
        jm::Call call =
            call_of(play.opener, current_slot, in_place ? current_slot : candidate_slot);
        call.flags = tally.trials > 0 ? JM_CALL_REPEAT : 0;
        call.stage = play.follower ? opening : alone;
        call.cutoff = in_place ? threshold : jm::infinity;
        const double began = search_.progress();
        jm::Outcome outcome = search_.apply(call);
        const double damage = outcome.cost - current_.cost;
        if (!play.follower) {
            if (damage < 0) {
                repairs_.note(-damage, search_.progress() - began);
            }
        } else if (repairs_.affordable(damage)) {
            follow(*play.follower, outcome);
            repairs_.note(damage, search_.progress() - began);
        }
        const bool accepted = outcome.abandoned == 0 && outcome.cost <= threshold;
        search_.judge(accepted);
        policy_.chronicle().observe(
            current_.cost, outcome.abandoned != 0 ? jm::infinity : outcome.cost, accepted, tally);
        if (accepted) {
            // In place it is too late, and a copy before each call would undo the saving.
            if (!in_place && outcome.cost > current_.cost) {
                keep_if_best();
            }
            current_ = outcome;
            if (!in_place) {
                search_.swap(current_slot, candidate_slot);
            }
        }
    }

    // Local searches go on while one of them gains, unless they have merely undone the opener.
    // Those that have failed since the last gain gather at the end.
    void follow(const Stroke& follower, jm::Outcome& outcome) {
        const bool whole = follower.heuristic == whole_descent;
        const bool descends =
            whole || search_.heuristics()[follower.heuristic].kind == JM_LOCAL_SEARCH;
        jm::Call call = call_of(follower, candidate_slot, candidate_slot);
        call.stage = following;
        const std::span<std::uint32_t> all = whole ? searches_ : std::span(&call.heuristic, 1);
        const double deadline = search_.progress() + longest_descent;
        const double tolerance = Chronicle::tolerance(current_.cost);
        for (std::size_t hopeful = all.size(); hopeful > 0 && !search_.done();) {
            std::uint32_t& drawn = all[hopeful > 1 ? policy_.random().below(hopeful) : 0];
            const double before = outcome.cost;
            call.heuristic = drawn;
            outcome = search_.apply(call);
            if (!descends || search_.progress() > deadline ||
                std::abs(outcome.cost - current_.cost) <= tolerance) {
                return;
            }
            if (outcome.cost < before - tolerance) {
                hopeful = all.size();
            } else {
                std::swap(drawn, all[--hopeful]);
            }
        }
    }

    static jm::Call call_of(const Stroke& stroke, jm::Slot source, jm::Slot target) {
        jm::Call call(stroke.heuristic, source, target);
        call.intensity = stroke.intensity;
        call.depth = stroke.depth;
        return call;
    }

    jm::Search& search_;
    jm::Distance distance_;
    Policy policy_;
    std::vector<std::uint32_t> searches_ = policy_.playbook().local_searches();
    Repairs repairs_;
    double burst_factor_;
    double homecoming_;
    jm::Outcome current_;
    double best_ = jm::infinity;
    double next_watch_ = 0;
    std::uint64_t decisions_ = 0;
};

Weights weights_for(const jm::SolverRequest& request) {
    if (request.settings.boolean("untrained")) {
        return untrained_weights();
    }
    if (!request.model) {
        throw jm::BadInput("the apprentice's shipped model is missing; pass --model FILE");
    }
    return load_model(*request.model).weights;
}

}  // namespace

Searcher::Searcher(const jm::SolverRequest& request) : weights_(weights_for(request)) {
    const Playbook refuses_what_it_cannot_play(request.brief);
}

void Searcher::run(jm::Search& search) const { Walk(search, weights_).run(); }

}  // namespace apprentice::transfer
