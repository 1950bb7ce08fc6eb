#pragma once

#include <cstdint>
#include <vector>

#include "apprentice/transfer/network.hpp"
#include "apprentice/transfer/tally.hpp"

namespace apprentice::transfer {

// Later evidence counts for more. Weighing it up spares ageing all the earlier.
struct Moment {
    // `caution` is the habit of that name.
    Moment(double share_spent, float caution);

    float progress;
    float weight;
    float prior;  // The weight of what is assumed of an option.
};

// Options that compete for time, with what this run has shown of each.
class Menu {
public:
    explicit Menu(Role role) : role_(role) {}

    // An empty copy for one case of many. What this one is credited with is its first guess.
    Menu special_case() const;

    // Returns the option's number. `marks` are the traits that never change.
    std::size_t add(std::initializer_list<std::pair<std::size_t, float>> marks);

    Role role() const { return role_; }
    std::size_t size() const { return size_; }
    std::size_t blocks() const { return blocks_.size(); }
    // Of the options from `block` * lane_count on.
    Traits traits(std::size_t block, Moment now) const;

    // How long a decision for each option is expected to last.
    Lanes spans(std::size_t block) const { return blocks_[block].span; }
    // It is ignored once the option has been tried.
    void guess_span(std::size_t option, float span);

    void credit(std::size_t option, Tally tally, Moment now);

private:
    struct Block {
        BasicTally<Lanes> evidence;
        Lanes last_use{};
        Lanes uses{};
        Lanes span{1, 1, 1, 1};
        std::array<Lanes, trait::count - trait::first_mark> marks{};
    };

    // For each rate, the events seen over those expected at the menu's rate.
    Traits ratios(std::size_t block, Moment now) const;

    Role role_;
    const Menu* general_ = nullptr;
    std::size_t size_ = 0;
    std::vector<Block> blocks_;
    Tally whole_;
};

}  // namespace apprentice::transfer
