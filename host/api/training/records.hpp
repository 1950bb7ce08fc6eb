#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "journeyman/abi/learner.h"
#include "loader/registry.hpp"
#include "search/instance.hpp"
#include "store/run_reader.hpp"

namespace journeyman {

// Stored runs as a learner reads them. Their databases must outlive this.
class Records {
public:
    // Adds the finished, recorded runs that pass the filter. Of runs that a step budget makes
    // identical it takes one, since copies would leak from training into validation.
    void add_recorded(Database& database, const RunFilter& filter);
    // Returns the run's number here.
    std::size_t add(Database& database, std::int64_t id);

    std::size_t count() const { return runs_.size(); }
    const jm_run_info& info(std::size_t run) const { return runs_[run].info; }
    // Throws BadInput if the database lacks its files, or the registry its domain.
    Instance instance(std::size_t run, const Registry& registry) const;
    // Fills `steps` with columns that live until the next read.
    void read(std::size_t run, std::uint64_t first, jm_steps& steps);

private:
    struct Entry {
        Database* database = nullptr;
        std::int64_t id = 0;
        std::deque<std::string> texts;  // What `info` points to.
        std::vector<jm_heuristic> heuristics;
        std::vector<jm_text> heuristic_names;
        jm_brief brief{};
        jm_run_info info{};
    };
    // Where the last read ended, so that the next need not count rows from the start.
    struct Bookmark {
        std::size_t run = 0;
        std::uint64_t first = 0;
        std::int64_t thread = 0;
        std::int64_t step = 0;
    };
    struct Columns {
        std::vector<std::uint64_t> window, chain;
        std::vector<std::uint32_t> heuristic;
        std::vector<std::uint8_t> verdict, survey;
        std::vector<double> intensity, depth, cost_before, cost_after, duration, progress, distance,
            position_distance;
    };

    void append(const Entry& entry, const Statement& row);

    std::deque<Entry> runs_;
    Bookmark bookmark_;
    Columns columns_;
};

}  // namespace journeyman
