#pragma once

#include <cstdint>
#include <vector>

#include "journeyman/abi/solver_tables.h"
#include "search/thread_state.hpp"

namespace journeyman {

// The host's side of a jm_search. It stands between a solver and the domain in every call, to
// count, time, check and record it, and to keep the barrier.
class Search {
public:
    static constexpr std::uint32_t max_slots = 1 << 20;

    // A thread's own search.
    Search(ThreadState& thread, const SolverView& solver_view);
    // A child of `parent`, on the one objective that its preference makes.
    Search(Search& parent, const SolverView& solver_view, const jm_child& child);
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;

    // Lets a plugin work on this search. Throws whatever went wrong on either side.
    template <class Work>
    void hand_to(Work&& work) {
        conclude(work(table_, error_.sink()));
    }
    void run(const Strategy& strategy);

    // By violation first, then by objective. Unfilled before any solution is made, and where the
    // solver sees several objectives.
    SolutionPointer& best() { return best_; }

    void reserve(std::uint32_t slots);
    Solution& slot(std::uint32_t index) {
        if (index >= slots_.size()) [[unlikely]] {
            reject_slot(index);
        }
        return *slots_[index];
    }

private:
    friend struct CoreFunctions;
    friend struct FeatureTables;
    friend struct CooperationTables;

    Search(ThreadState& thread, const SolverView& solver_view, std::uint64_t seed);

    // Runs `work` on the search behind `host`, and lets no exception through to the plugin.
    template <class Work>
    static jm_status shielded(void* host, Work&& work) noexcept {
        Search& search = *static_cast<Search*>(host);
        try {
            return work(search);
        } catch (...) {
            search.clock_.done = 1;
            return search.thread_.fail();
        }
    }

    jm_status construct(std::uint32_t target, const jm_preference* requested, jm_outcome& outcome);
    // A plain search has one objective and is not recorded, which spares each step many tests.
    template <bool plain>
    jm_status apply(const jm_call& call, jm_outcome& outcome);
    void judge(std::uint8_t verdict);
    void log(jm_text name, double value, bool jump);
    // Null where absent or not granted.
    const void* find_table(std::string_view name) const;
    const void* find_cooperation_table(std::string_view name) const;
    jm_search_team make_team_table() const;

    Solution& filled(std::uint32_t index) {
        Solution& solution = slot(index);
        if (!solution.filled) [[unlikely]] {
            reject_slot(index);
        }
        return solution;
    }
    [[noreturn]] void reject_slot(std::uint32_t index) const;
    [[noreturn]] void reject_call(const jm_call& call) const;

    const jm_preference* preference_for(const jm_preference* requested) const {
        return requested != nullptr && several_ ? checked(requested) : own_preference_;
    }
    const jm_preference* checked(const jm_preference* requested) const;
    double scalar(const Value& value, const jm_preference* preference) const;
    void describe(std::uint32_t index, const jm_preference* preference, jm_outcome& outcome);
    // Shows the archive and the best a solution just made, and describes it.
    void deliver(std::uint32_t index, const jm_preference* preference, jm_outcome& outcome);
    bool consider(const Solution& solution);
    bool beats_best(const Solution& solution, double objective) const {
        return !best_->filled ||
               (solution.violation != best_->violation ? solution.violation < best_->violation
                                                       : objective < best_objective_);
    }
    void record(const jm_call& call, Step step, const Solution& input, const Solution* output);
    void tick();
    // The part of a tick that follows the reading of the stopwatch.
    void update_clock();
    void conclude(jm_status status);

    ThreadState& thread_;
    Context& context_;
    const SolverView& solver_view_;
    PluginError error_;
    const jm_heuristic* heuristics_;
    std::size_t heuristic_count_;
    std::size_t objective_count_;  // The instance's, whatever the solver sees.
    bool several_;
    double prohibitive_price_;
    const jm_domain_distance* distance_;
    const jm_domain_distance* position_distance_;

    Objectives weights_{};
    Objectives ideal_{};
    jm_preference preference_{};
    const jm_preference* own_preference_ = nullptr;  // Null on an instance of one objective.

    std::vector<SolutionPointer> slots_;
    std::vector<double> scalars_;  // Each slot's objective, where the solver sees one.
    SolutionPointer best_;
    SolutionPointer backup_;
    SolutionPointer spare_mate_;
    double best_objective_ = jm::infinity;
    const Solution* start_ = nullptr;
    bool constructed_ = false;

    std::uint32_t child_number_ = 0;
    bool timed_;
    double first_second_ = 0;
    std::uint64_t first_step_ = 0;
    std::uint64_t first_work_ = 0;
    std::uint64_t step_budget_;
    double progress_rate_ = 0;  // Per second or per step.
    double last_call_second_ = 0;

    jm_clock clock_{};
    jm_search_team team_table_{};
    jm_search table_{};
};

}  // namespace journeyman
