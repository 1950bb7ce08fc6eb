#include "apprentice/transfer/training/examples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "apprentice/transfer/chronicle.hpp"

namespace apprentice::transfer {
namespace {

Example example_of(const Pick& pick, const Situation& situation, Moment now, jm::Random& random) {
    std::vector<std::size_t> order(pick.menu->size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    std::iter_swap(order.begin(), std::ranges::find(order, pick.option));
    order.resize(std::min(order.size(), Example::most_options));

    Example example;
    example.situation = situation;
    example.option_count = static_cast<float>(order.size());
    example.picks_a_move = pick.menu->role() == Role::move ? 1 : 0;
    for (std::size_t place = 0; place < order.size(); ++place) {
        const Traits traits = pick.menu->traits(order[place] / lane_count, now);
        std::ranges::transform(traits, example.options[place].begin(),
                               [&](Lanes lanes) { return lanes[order[place] % lane_count]; });
    }
    return example;
}

Vector<Example::most_rises> rises_from(const std::vector<Chain>& chains, std::size_t first,
                                       double yardstick) {
    constexpr std::size_t farthest_chain = 256;
    Vector<Example::most_rises> rises{};
    std::size_t count = 0;
    const std::size_t end = std::min(chains.size(), first + farthest_chain);
    for (std::size_t index = first; index < end && count < rises.size(); ++index) {
        const Chain& chain = chains[index];
        const double rise = chain.after - chain.before;
        if (rise > Chronicle::tolerance(chain.before) &&
            rise < Chronicle::farthest_miss * yardstick && !chain.survey) {
            rises[count++] = static_cast<float>((chain.accepted ? rise : -rise) / yardstick);
        }
    }
    return rises;
}

Tally observe(const Chain& chain, Chronicle& chronicle) {
    Tally tally;
    chronicle.observe(chain.before, chain.after, chain.accepted, tally);
    tally.watched = tally.time = static_cast<float>(chain.duration);
    // A follower that restores the cost has most likely restored the solution.
    const bool undone = tally.ties > 0 && (chain.follower || std::isnan(chain.distance));
    if (chain.accepted && !undone) {
        tally.displacement =
            chronicle.displacement(std::isnan(chain.distance) ? 1 : chain.distance);
    }
    return tally;
}

}  // namespace

void ChainReader::add(const jm_steps& steps) {
    for (std::size_t step = 0; step < steps.count; ++step) {
        const Stroke stroke{steps.heuristic[step], steps.intensity[step], steps.depth[step]};
        const bool judged = steps.verdict[step] != JM_UNJUDGED;
        const bool opens_window = chains_.empty() || steps.window[step] != window_;
        if (opens_window || steps.chain[step] != chain_ || !judged) {
            chains_.push_back({.opener = stroke,
                               .follower = {},
                               .before = steps.cost_before[step],
                               .after = jm::infinity,
                               .distance = steps.distance[step],
                               .survey = steps.survey[step] != 0,
                               .opens_window = opens_window});
            longest_follower_ = -1;
        } else {
            Chain& open = chains_.back();
            open.varied |= open.follower && open.follower->heuristic != stroke.heuristic;
            if (steps.duration[step] > longest_follower_) {
                open.follower = stroke;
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

void replay(const std::vector<Chain>& chains, const jm::Brief& brief, const Readout& readout,
            double decisions, jm::Random& random, std::vector<Example>& examples) {
    double duration = 0;
    for (const Chain& chain : chains) {
        duration += chain.duration;
    }
    if (!(duration > 0)) {
        return;
    }
    std::optional<Playbook> playbook;
    std::optional<Chronicle> chronicle;
    double progress = jm::infinity;
    double owed = random.uniform();
    for (std::size_t index = 0; index < chains.size(); ++index) {
        const Chain& chain = chains[index];
        if (!playbook || !chronicle || chain.progress < progress) {  // The next thread's search.
            playbook.emplace(brief);
            chronicle.emplace(chain.before, chain.progress, readout.habits[habit::novelty]);
        } else if (chain.opens_window) {
            chronicle->skip(chain.progress - progress);
        }
        progress = chain.progress;

        const Moment now(progress, readout.habits[habit::caution]);
        std::optional<Stroke> follower = chain.follower;
        if (follower && chain.varied && playbook->local_searches().size() > 1) {
            follower->heuristic = whole_descent;
        }
        const std::optional<Play> play = playbook->recognise(chain.opener, follower);
        owed += decisions * chain.duration / duration;
        const auto due = static_cast<std::size_t>(owed);
        owed -= static_cast<double>(due);
        for (std::size_t taken = 0; taken < due; ++taken) {
            for (std::size_t pick = 0; play && !chain.survey && pick < play->pick_count; ++pick) {
                examples.push_back(
                    example_of(play->picks[pick], chronicle->situation(), now, random));
                if (pick == 0) {
                    examples.back().rises = rises_from(chains, index, chronicle->yardstick());
                }
            }
        }
        const Tally tally = observe(chain, *chronicle);
        if (play) {
            playbook->credit(*play, tally, now);
        }
        chronicle->advance(tally, chain.accepted ? chain.after : chain.before, progress);
    }
}

std::vector<double> shares_by_merit(const std::vector<const jm_run_info*>& runs) {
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
