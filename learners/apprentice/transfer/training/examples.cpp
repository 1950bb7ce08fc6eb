#include "apprentice/transfer/training/examples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "apprentice/transfer/feature_extractor.hpp"

namespace apprentice::transfer {
namespace {

Example example_of(const Pick& pick, const SearchState& search_state, RecencyWeight now,
                   jm::Random& random) {
    std::vector<std::size_t> order(pick.arms->size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    std::iter_swap(order.begin(), std::ranges::find(order, pick.arm));
    order.resize(std::min(order.size(), Example::most_arms));

    Example example;
    example.search_state = search_state;
    example.arm_count = static_cast<float>(order.size());
    example.picks_a_move = pick.arms->role() == Role::move ? 1 : 0;
    for (std::size_t place = 0; place < order.size(); ++place) {
        const std::size_t prior_place = pick.arms->prior_place(order[place]);
        example.prior_places[place] =
            prior_place == SIZE_MAX ? -1 : static_cast<float>(prior_place);
        const ActionFeatures action_features =
            pick.arms->action_features(order[place] / lane_count, now);
        std::ranges::transform(action_features, example.arm_features[place].begin(),
                               [&](Lanes lanes) { return lanes[order[place] % lane_count]; });
    }
    return example;
}

Vector<Example::most_rises> rises_from(const std::vector<Chain>& chains, std::size_t first,
                                       double cost_scale) {
    constexpr std::size_t farthest_chain = 256;
    Vector<Example::most_rises> rises{};
    std::size_t count = 0;
    const std::size_t end = std::min(chains.size(), first + farthest_chain);
    for (std::size_t index = first; index < end && count < rises.size(); ++index) {
        const Chain& chain = chains[index];
        const double rise = chain.after - chain.before;
        if (rise > FeatureExtractor::tolerance(chain.before) &&
            rise < FeatureExtractor::farthest_miss * cost_scale && !chain.survey) {
            rises[count++] = static_cast<float>((chain.accepted ? rise : -rise) / cost_scale);
        }
    }
    return rises;
}

TrialStatistics observe(const Chain& chain, FeatureExtractor& extractor) {
    TrialStatistics statistics;
    extractor.observe(chain.before, chain.after, chain.accepted, statistics);
    statistics.measured = statistics.time = static_cast<float>(chain.duration);
    // A follower that restores the cost has most likely restored the solution.
    const bool undone = statistics.ties > 0 && (chain.follower || std::isnan(chain.distance));
    if (chain.accepted && !undone) {
        statistics.displacement =
            extractor.displacement(std::isnan(chain.distance) ? 1 : chain.distance);
    }
    return statistics;
}

}  // namespace

void ChainReader::add(const jm_steps& steps) {
    for (std::size_t step = 0; step < steps.count; ++step) {
        const HeuristicCall heuristic_call{steps.heuristic[step], steps.intensity[step],
                                           steps.depth[step]};
        const bool judged = steps.verdict[step] != JM_UNJUDGED;
        const bool opens_window = chains_.empty() || steps.window[step] != window_;
        if (opens_window || steps.chain[step] != chain_ || !judged) {
            chains_.push_back({.opener = heuristic_call,
                               .follower = {},
                               .before = steps.cost_before[step],
                               .after = jm::infinity,
                               .distance = steps.distance[step],
                               .survey = steps.survey[step] != 0,
                               .opens_window = opens_window});
            longest_follower_ = -1;
        } else if (Chain& open = chains_.back();
                   !open.follower && open.opener.heuristic == heuristic_call.heuristic) {
            ++open.calls;
        } else {
            open.varied |= open.follower && open.follower->heuristic != heuristic_call.heuristic;
            if (steps.duration[step] > longest_follower_) {
                open.follower = heuristic_call;
                longest_follower_ = steps.duration[step];
            }
        }
        window_ = steps.window[step];
        chain_ = steps.chain[step];

        Chain& chain = chains_.back();
        chain.after = std::isnan(steps.cost_after[step]) ? chain.after : steps.cost_after[step];
        chain.duration += steps.duration[step];
        chain.progress = steps.progress[step];
        chain.accepted = judged ? steps.verdict[step] == JM_ACCEPTED && chain.after < jm::infinity
                                : chain.after <= chain.before;
    }
}

void TimeShares::add(const Action& action, double weight) {
    all_ += weight;
    crossovers_ += action.mate ? weight : 0;
    for (const auto& [arms, chosen] : std::span(action.picks).first(action.pick_count)) {
        for (std::size_t arm = 0; arm < arms->size() && arms->role() != Role::mate; ++arm) {
            const std::size_t place = arms->prior_place(arm);
            shares_.resize(std::max(shares_.size(), place + 1));
            shares_[place].chosen += arm == chosen ? weight : 0;
            shares_[place].even += weight / static_cast<double>(arms->size());
        }
    }
}

std::vector<float> TimeShares::priors(std::size_t heuristics) const {
    // Smoothing leaves every arm a chance, and a choice that was seldom made near uniform.
    constexpr double least_ratio = 0.01;
    const double pseudo_count = 1e-5 * all_ + 1e-300;
    std::vector<float> priors(PriorLayout(heuristics).size());
    std::ranges::transform(shares_, priors.begin(), [&](const Share& share) {
        return static_cast<float>(
            std::log2((share.chosen + least_ratio * share.even + pseudo_count) /
                      (share.even + pseudo_count)));
    });
    return priors;
}

void replay(const std::vector<Chain>& chains, const jm::Brief& brief, const Readout& readout,
            double decisions, jm::Random& random, std::vector<Example>& examples,
            TimeShares* shares) {
    double duration = 0;
    for (const Chain& chain : chains) {
        duration += chain.duration;
    }
    if (!(duration > 0)) {
        return;
    }
    std::optional<ActionSpace> action_space;
    std::optional<FeatureExtractor> extractor;
    double progress = jm::infinity;
    double owed = random.uniform();
    for (std::size_t index = 0; index < chains.size(); ++index) {
        const Chain& chain = chains[index];
        if (!action_space || !extractor ||
            chain.progress < progress) {  // The next thread's search.
            action_space.emplace(brief);
            extractor.emplace(chain.before, chain.progress,
                              FeatureExtractor::Setup{.novelty = readout.at(control::novelty)});
        } else if (chain.opens_window) {
            extractor->skip(chain.progress - progress);
        }
        progress = chain.progress;

        const RecencyWeight now(progress, readout.at(control::prior_count));
        std::optional<HeuristicCall> follower = chain.follower;
        if (follower && chain.varied && action_space->local_searches().size() > 1) {
            follower->heuristic = whole_descent;
        }
        const std::optional<Action> action =
            action_space->recognise(chain.opener, chain.calls, follower);
        if (shares != nullptr && action && !chain.survey) {
            shares->add(*action, decisions * chain.duration / duration);
        }
        owed += decisions * chain.duration / duration;
        const auto due = static_cast<std::size_t>(owed);
        owed -= static_cast<double>(due);
        for (std::size_t taken = 0; taken < due; ++taken) {
            for (std::size_t pick = 0; action && !chain.survey && pick < action->pick_count;
                 ++pick) {
                examples.push_back(
                    example_of(action->picks[pick], extractor->search_state(), now, random));
                if (pick == 0) {
                    examples.back().rises = rises_from(chains, index, extractor->cost_scale());
                }
            }
        }
        const TrialStatistics statistics = observe(chain, *extractor);
        if (action) {
            action_space->credit(*action, statistics, now);
        }
        extractor->advance(statistics, chain.accepted ? chain.after : chain.before, progress,
                           extractor->cost_scale());
    }
}

std::vector<double> rank_weights(const std::vector<const jm_run_info*>& runs) {
    const auto result = [](const jm_run_info* run) {
        return std::pair(run->violation, run->objective);
    };
    std::vector<double> shares;
    for (const jm_run_info* run : runs) {
        const auto betters = std::ranges::count_if(
            runs, [&](const jm_run_info* other) { return result(other) < result(run); });
        shares.push_back(std::exp2(-static_cast<double>(betters)));
    }
    const double sum = std::reduce(shares.begin(), shares.end());
    for (double& share : shares) {
        share /= sum;
    }
    return shares;
}

}  // namespace apprentice::transfer
