#include "apprentice/transfer/playbook.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace apprentice::transfer {
namespace {

// A call cannot be broken off, so an untried level is feared to be this much slower than the one
// below it.
constexpr float feared_growth = 2.5;

bool is_ruin(const jm_heuristic& heuristic) {
    return heuristic.kind == JM_RUIN_RECREATE || heuristic.kind == JM_REDUCTION;
}

bool is_local_search(const jm_heuristic& heuristic) { return heuristic.kind == JM_LOCAL_SEARCH; }

Menu level_menu(Role role, std::size_t mark) {
    Menu menu(role);
    float span = 1;
    for (std::size_t level = 0; level < levels.size(); ++level, span *= feared_growth) {
        menu.guess_span(menu.add({{mark, static_cast<float>(level) / 2 - 2}}), span);
    }
    return menu;
}

// So that a heuristic's number matters only among those that are described alike.
std::vector<std::uint32_t> by_description(jm::Span<const jm_heuristic> heuristics) {
    std::vector<std::uint32_t> numbers(heuristics.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    std::ranges::stable_sort(numbers, {}, [&](std::uint32_t number) {
        return std::pair(heuristics[number].kind, heuristics[number].uses);
    });
    return numbers;
}

std::size_t nearest_level(double strength) {
    return std::ranges::min_element(levels, {},
                                    [&](double level) { return std::abs(level - strength); }) -
           levels.begin();
}

}  // namespace

Playbook::Dials::Dials(std::uint32_t number, const jm_heuristic& described) : heuristic(number) {
    if ((described.uses & JM_USES_INTENSITY) != 0) {
        intensity = level_menu(Role::intensity, trait::intensity);
    }
    if ((described.uses & JM_USES_DEPTH) != 0) {
        depth = level_menu(Role::depth, trait::depth);
    }
}

Playbook::Playbook(const jm::Brief& brief) {
    const jm::Span<const jm_heuristic> heuristics = brief.heuristics();
    const std::vector<std::uint32_t> numbers = by_description(heuristics);
    jm_heuristic descent{};
    for (const std::uint32_t number : numbers) {
        if (is_local_search(heuristics[number])) {
            local_searches_.push_back(number);
            descent.uses |= heuristics[number].uses;
        }
        if (is_ruin(heuristics[number]) || is_local_search(heuristics[number])) {
            add_follower(number, heuristics[number]);
        }
    }
    if (local_searches_.size() > 1) {
        add_follower(whole_descent, descent);
    }
    for (const std::uint32_t number : numbers) {
        const jm_heuristic& heuristic = heuristics[number];
        if (heuristic.kind == JM_CROSSOVER || heuristic.kind == JM_EXPLORATION) {
            continue;
        }
        for (const bool followed : {false, true}) {
            if (followed && (is_local_search(heuristic) || followers_.empty())) {
                continue;
            }
            if (is_local_search(heuristic)) {
                local_search_moves_.push_back(moves_.size());
            }
            moves_.push_back(
                {Dials(number, heuristic),
                 followed ? std::optional(follower_menu_.special_case()) : std::nullopt});
            move_menu_.add({{trait::opens_with_ruin, is_ruin(heuristic)},
                            {trait::opens_with_local_search, is_local_search(heuristic)},
                            {trait::has_follower, followed}});
        }
    }
    if (moves_.empty()) {
        throw jm::BadInput(
            "the domain has no heuristic but crossovers, which the apprentice leaves out");
    }
}

void Playbook::add_follower(std::uint32_t number, const jm_heuristic& described) {
    followers_.emplace_back(number, described);
    longest_trials_.push_back(0);
    follower_menu_.add({{trait::follows_with_ruin, number != whole_descent && is_ruin(described)},
                        {trait::follows_with_descent, number == whole_descent}});
}

// Past the last, if it is no follower.
std::size_t Playbook::follower_place(std::uint32_t heuristic) const {
    return std::ranges::find(followers_, heuristic, &Dials::heuristic) - followers_.begin();
}

void Playbook::guess_spans(Menu& followers) const {
    for (std::size_t option = 0; option < followers_.size(); ++option) {
        const float longest = followers_[option].heuristic == whole_descent
                                  ? std::ranges::max(longest_trials_)
                                  : longest_trials_[option];
        followers.guess_span(option, std::max(longest, shortest_span_));
    }
}

std::optional<Play> Playbook::recognise(const Stroke& opener,
                                        const std::optional<Stroke>& follower) {
    const std::size_t place = follower ? follower_place(follower->heuristic) : followers_.size();
    std::optional<std::size_t> move;
    for (std::size_t option = 0; option < moves_.size(); ++option) {
        if (moves_[option].dials.heuristic == opener.heuristic &&
            (!moves_[option].followers || place < followers_.size())) {
            move = option;
        }
    }
    if (!move) {
        return std::nullopt;
    }
    Stroke stroke = opener;
    return compose([&](const Menu& menu) -> std::size_t {
        switch (menu.role()) {
            case Role::move:
                return *move;
            case Role::follower:
                stroke = follower.value_or(opener);
                return place;
            case Role::intensity:
                return nearest_level(stroke.intensity);
            default:
                return nearest_level(stroke.depth);
        }
    });
}

void Playbook::credit(const Play& play, const Tally& tally, Moment now) {
    const float trial_time = tally.time / tally.trials;
    const std::size_t place = follower_place(play.follower.value_or(play.opener).heuristic);
    if (place < followers_.size()) {
        longest_trials_[place] = std::max(longest_trials_[place], trial_time);
    }
    if (play.follower) {
        follower_menu_.credit(place, tally, now);
    }
    if (tally.time > 0 && (shortest_span_ == 0 || tally.time < shortest_span_)) {
        shortest_span_ = tally.time;
        for (std::size_t option = 0; option < moves_.size(); ++option) {
            move_menu_.guess_span(option, shortest_span_ * (moves_[option].followers ? 4 : 1));
        }
    }
    for (std::size_t index = 0; index < play.pick_count; ++index) {
        const auto [menu, option] = play.picks[index];
        menu->credit(option, tally, now);
        if (menu->role() == Role::intensity || menu->role() == Role::depth) {
            float feared = trial_time;
            for (std::size_t level = 0; level < levels.size(); ++level) {
                feared *= level > option ? feared_growth : 1;
                menu->guess_span(level, std::max(feared, tally.time));
            }
        }
    }
}

}  // namespace apprentice::transfer
