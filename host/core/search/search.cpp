#include "search/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "journeyman/preference.hpp"
#include "journeyman/random.hpp"
#include "loader/abi_sizes.hpp"

namespace journeyman {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

// An infinite price means feasibility first, which a finite cost has to express.
double priced(double objective, double violation, double price, double prohibitive_price) {
    return objective + violation * (price < jm::infinity ? price : prohibitive_price);
}

}  // namespace

// The functions of jm_search.
struct CoreFunctions {
    static jm_status reserve(void* host, std::uint32_t slots) {
        return Search::shielded(host, [&](Search& search) {
            search.reserve(slots);
            return JM_OK;
        });
    }
    static jm_status construct(void* host, std::uint32_t slot, const jm_preference* requested,
                               jm_outcome* outcome) {
        return Search::shielded(
            host, [&](Search& search) { return search.construct(slot, requested, *outcome); });
    }
    template <bool plain>
    [[gnu::flatten]] static jm_status apply(void* host, const jm_call* call, jm_outcome* outcome) {
        return Search::shielded(
            host, [&](Search& search) { return search.apply<plain>(*call, *outcome); });
    }
    static void judge(void* host, std::uint32_t verdict) {
        static_cast<Search*>(host)->judge(verdict == JM_REJECTED ? JM_REJECTED : JM_ACCEPTED);
    }
    static jm_status copy(void* host, std::uint32_t from, std::uint32_t to) {
        return Search::shielded(host, [&](Search& search) {
            if (const Solution& source = search.filled(from); from != to) {
                search.context_.copy(source, search.slot(to));
            }
            return JM_OK;
        });
    }
    static jm_status swap(void* host, std::uint32_t a, std::uint32_t b) {
        return Search::shielded(host, [&](Search& search) {
            search.slot(std::max(a, b));
            search.slots_[a].swap(search.slots_[b]);
            return JM_OK;
        });
    }
    static jm_status equal(void* host, std::uint32_t a, std::uint32_t b, std::uint32_t* same) {
        *same = 0;
        return Search::shielded(host, [&](Search& search) {
            *same = search.context_.equal(search.filled(a), search.filled(b));
            return JM_OK;
        });
    }
    static jm_status inspect(void* host, std::uint32_t slot, const jm_preference* requested,
                             jm_outcome* outcome) {
        return Search::shielded(host, [&](Search& search) {
            search.describe(slot, search.preference_for(requested), *outcome);
            return JM_OK;
        });
    }
    static std::uint32_t expired(void* host) {
        Search::shielded(host, [](Search& search) {
            search.tick();
            return JM_OK;
        });
        return static_cast<Search*>(host)->clock_.done;
    }
    template <bool jump>
    static void log(void* host, jm_text name, double value) {
        Search::shielded(host, [&](Search& search) {
            search.log(name, value, jump);
            return JM_OK;
        });
    }
    static const void* table(void* host, jm_text name) {
        return static_cast<Search*>(host)->find_table(jm::view(name));
    }
};

Search::Search(ThreadState& thread, const SolverView& solver_view, std::uint64_t seed)
    : thread_(thread),
      context_(thread.context),
      solver_view_(solver_view),
      error_(solver_view.solver().error()),
      heuristics_(thread.prepared.instance->heuristics().data()),
      heuristic_count_(solver_view.brief().heuristic_count),
      objective_count_(thread.prepared.instance->objective_count()),
      several_(solver_view.brief().objective_count > 1),
      prohibitive_price_(thread.prepared.instance->prohibitive_price()),
      distance_(thread.prepared.instance->domain().table<jm_domain_distance>(JM_TABLE_DISTANCE)),
      position_distance_(
          thread.prepared.instance->domain().table<jm_domain_distance>(JM_TABLE_POSITION_DISTANCE)),
      best_(context_.create()),
      backup_(context_.create()),
      spare_mate_(context_.create()),
      timed_(thread.prepared.budget.timed()),
      first_second_(thread.seconds),
      first_step_(thread.steps),
      first_work_(thread.work),
      step_budget_(thread.step_budget),
      last_call_second_(thread.seconds),
      team_table_(make_team_table()) {
    using F = CoreFunctions;
    const auto step = objective_count_ == 1 && !thread.recorder ? F::apply<true> : F::apply<false>;
    table_ = {sizeof table_, this,       &solver_view.brief(),
              &clock_,       seed,       F::reserve,
              F::construct,  step,       F::judge,
              F::copy,       F::swap,    F::equal,
              F::inspect,    F::expired, F::log<false>,
              F::log<true>,  F::table};
    clock_ = {sizeof clock_, 0, 0, 0, 0, timed_ ? thread.prepared.budget.seconds : 0, 1};
    if (objective_count_ > 1) {
        weights_.fill(1.0 / static_cast<double>(objective_count_));
        preference_ = jm::weighted_sum(weights_.data());
        own_preference_ = &preference_;
    }
    reserve(2);
}

Search::Search(ThreadState& thread, const SolverView& solver_view)
    : Search(thread, solver_view,
             jm::Random::derive(thread.prepared.options.seed, 2 * thread.member + 1)) {
    const Budget& budget = thread.prepared.budget;
    progress_rate_ = 1 / (timed_ ? budget.seconds : std::max<double>(1, step_budget_));
    if (budget.stall) {
        clock_.patience = std::min(
            1.0, *budget.stall / (timed_ ? budget.seconds : static_cast<double>(budget.steps)));
    }
    if (thread.start) {
        start_ = thread.start.get();
        consider(*start_);
    }
    tick();
}

Search::Search(Search& parent, const SolverView& solver_view, const jm_child& child)
    : Search(parent.thread_, solver_view,
             jm::Random::derive(parent.table_.seed, parent.thread_.children)) {
    child_number_ = ++thread_.children;
    const jm_preference& requested = *parent.preference_for(child.preference);
    std::copy_n(requested.weights, objective_count_, weights_.begin());
    if (requested.ideal != nullptr) {
        std::copy_n(requested.ideal, objective_count_, ideal_.begin());
    }
    preference_ = {sizeof preference_, requested.scalarisation, weights_.data(), ideal_.data()};

    if (timed_) {
        const double left = std::max(thread_.search_deadline - thread_.seconds, 1e-9);
        clock_.seconds = std::min(child.share * clock_.seconds, left);
        progress_rate_ = 1 / clock_.seconds;
    } else {
        const auto share = std::llround(child.share * static_cast<double>(step_budget_));
        step_budget_ = std::min<std::uint64_t>(std::max(share, 1LL), step_budget_ - thread_.steps);
        progress_rate_ = 1 / static_cast<double>(step_budget_);
    }
    if (child.start != JM_NO_SLOT) {
        start_ = &parent.filled(child.start);
        consider(*start_);
    }
    tick();
}

void Search::run(const Strategy& strategy) {
    hand_to([&](const jm_search& search, jm_sink error) { return strategy.run(search, error); });
}

void Search::conclude(jm_status status) {
    judge(JM_UNJUDGED);
    if (thread_.failure) {
        std::rethrow_exception(thread_.failure);
    }
    error_.check(status == JM_STOP ? JM_OK : status);
}

void Search::reserve(std::uint32_t slots) {
    if (slots > max_slots) {
        error_.fault(fmt::format("it asked for {} slots; the limit is {}", slots, max_slots));
    }
    while (slots_.size() < slots) {
        slots_.push_back(context_.create());
    }
    scalars_.resize(slots_.size());
}

void Search::tick() {
    thread_.seconds = thread_.stopwatch.read();
    update_clock();
}

void Search::update_clock() {
    thread_.check_budget();
    clock_.steps = thread_.steps - first_step_;
    double progress = 0;
    if (timed_) {
        clock_.elapsed = thread_.seconds - first_second_;
        progress = clock_.elapsed * progress_rate_;
    } else {
        clock_.elapsed = static_cast<double>(static_cast<std::int64_t>(thread_.work - first_work_));
        progress =
            clock_.steps >= step_budget_
                ? 1
                : static_cast<double>(static_cast<std::int64_t>(clock_.steps)) * progress_rate_;
    }
    clock_.progress = std::min(progress, 1.0);
    clock_.done = thread_.done || progress >= 1;
}

jm_status Search::construct(std::uint32_t target, const jm_preference* requested,
                            jm_outcome& outcome) {
    // Even the shortest budget yields one solution.
    if (std::exchange(constructed_, true) && clock_.done != 0) {
        return JM_STOP;
    }
    const jm_preference* preference = preference_for(requested);
    const double began = clock_.elapsed;
    if (const Solution* start = std::exchange(start_, nullptr)) {
        context_.copy(*start, slot(target));
    } else {
        context_.construct(preference, slot(target));
    }
    deliver(target, preference, outcome);
    outcome.duration = clock_.elapsed - began;
    return JM_OK;
}

template <bool plain>
jm_status Search::apply(const jm_call& call, jm_outcome& outcome) {
    if (clock_.done != 0) [[unlikely]] {
        return thread_.failure ? JM_FAULT : JM_STOP;
    }
    require_sized(call, error_);
    require_sized(outcome, error_);
    if (call.heuristic >= heuristic_count_ || std::isunordered(call.intensity, call.depth) ||
        std::isnan(call.cutoff) || !(call.violation_price >= 0)) [[unlikely]] {
        reject_call(call);
    }
    const jm_heuristic heuristic = heuristics_[call.heuristic];
    const bool several = !plain && several_;
    const jm_preference* preference = plain ? nullptr : preference_for(call.preference);
    const auto cost_of = [&](double objective, const Value& value) {
        return priced(objective, value.violation, call.violation_price, prohibitive_price_);
    };
    const Solution* input = &filled(call.source);
    Solution* output = &slot(call.target);
    const double cost_before = cost_of(scalar(*input, preference), *input);

    const Solution* mate = heuristic.kind == JM_CROSSOVER ? &filled(call.mate) : nullptr;
    if (mate == output) [[unlikely]] {
        context_.copy(*mate, *spare_mate_);
        mate = spare_mate_.get();
    }
    const bool domain_cuts = (heuristic.uses & JM_USES_CUTOFF) != 0;
    const bool host_cuts = !domain_cuts && call.cutoff < jm::infinity;
    const bool recording =
        !plain && thread_.recorder &&
        thread_.recorder->wants(thread_.progress(), thread_.steps, thread_.chain_length);
    if (input != output) {
        context_.copy(*input, *output);
    } else if (host_cuts || recording) {
        context_.copy(*input, *backup_);
        input = backup_.get();
    }

    const jm_move move{sizeof move,
                       call.heuristic,
                       std::clamp(call.intensity, 0.0, 1.0),
                       std::clamp(call.depth, 0.0, 1.0),
                       domain_cuts ? call.cutoff : jm::infinity,
                       call.violation_price,
                       preference,
                       mate != nullptr ? mate->handle : nullptr};
    const SolutionArchive::Id archived = several ? thread_.archive->next_id() : 0;
    // The cycle counter waits for all earlier instructions. Read first, it lets the rest overlap.
    const Context::CallOutcome call_outcome =
        context_.apply(move, *output, [&] { thread_.seconds = thread_.stopwatch.read(); });

    ++thread_.steps;
    thread_.work += call_outcome.work;
    thread_.decision += thread_.chain_length++ == 0 && (call.flags & JM_CALL_REPEAT) == 0;
    double objective = scalar(*output, preference);
    const double cost_after = cost_of(objective, *output);
    bool new_best =
        !call_outcome.abandoned && (!plain || beats_best(*output, objective)) && consider(*output);
    if (several && thread_.archive->next_id() != archived) {
        new_best = true;
        thread_.improved();
    }
    update_clock();
    const double seconds = thread_.seconds - std::exchange(last_call_second_, thread_.seconds);
    const double duration = timed_ ? seconds : static_cast<double>(call_outcome.work);

    if (recording) [[unlikely]] {
        record(call,
               {.new_best = new_best,
                .intensity = move.intensity,
                .depth = move.depth,
                .cost_before = cost_before,
                .cost_after = call_outcome.abandoned ? missing : cost_after,
                .duration = duration},
               *input, call_outcome.abandoned ? nullptr : output);
    }
    const bool cut_here = host_cuts && cost_after > call.cutoff;
    if (cut_here) {
        if (input == backup_.get()) {
            slots_[call.target].swap(backup_);
            output = slots_[call.target].get();
        } else {
            context_.copy(*input, *output);
        }
        objective = scalar(*output, preference);
    }
    const bool abandoned = call_outcome.abandoned || cut_here;

    HeuristicCounts& counts = thread_.statistics.call(call.heuristic);
    counts.improved += !abandoned && cost_after < cost_before;
    counts.worsened += !abandoned && cost_after > cost_before;
    counts.abandoned += abandoned;
    counts.new_bests += new_best;
    counts.work += call_outcome.work;
    counts.seconds += seconds;

    scalars_[call.target] = objective;
    outcome.abandoned = abandoned;
    outcome.new_best = new_best;
    outcome.objective = objective;
    outcome.violation = output->violation;
    outcome.cost = abandoned ? cost_before : cost_after;
    outcome.duration = duration;
    outcome.objectives = several ? output->objectives.data() : &scalars_[call.target];
    return JM_OK;
}

[[gnu::noinline]] void Search::record(const jm_call& call, Step step, const Solution& input,
                                      const Solution* output) {
    const auto measure = [&](const jm_domain_distance* table) {
        return table != nullptr && output != nullptr ? context_.distance(*table, input, *output)
                                                     : missing;
    };
    step.number = thread_.steps;
    step.chain = thread_.chain;
    step.decision = thread_.decision;
    step.child = child_number_;
    step.heuristic = call.heuristic;
    step.stage = call.stage;
    step.survey = (call.flags & JM_CALL_SURVEY) != 0;
    step.progress = clock_.progress;
    step.distance = measure(distance_);
    step.position_distance = measure(position_distance_);
    thread_.recorder->add(step);
}

void Search::judge(std::uint8_t verdict) {
    if (thread_.chain_length == 0) {
        return;
    }
    thread_.statistics.end_chain(verdict == JM_ACCEPTED);
    if (thread_.recorder) {
        thread_.recorder->judge(verdict);
    }
    ++thread_.chain;
    thread_.chain_length = 0;
}

void Search::log(jm_text name, double value, bool jump) {
    {
        const std::scoped_lock lock(thread_.results_mutex);
        thread_.statistics.note(jm::view(name), value);
    }
    if (thread_.recorder) {
        thread_.recorder->log(thread_.steps, jm::view(name), value, jump);
    }
}

[[gnu::noinline]] bool Search::consider(const Solution& solution) {
    const std::scoped_lock lock(thread_.results_mutex);
    const bool archived =
        thread_.archive && solution.feasible() && thread_.archive->offer(solution.handle, solution);
    if (archived) {
        thread_.improved();
    }
    if (thread_.archive) {
        thread_.archive->bound_memory();
    }
    if (several_) {
        return archived;
    }
    const double objective = scalar(solution, own_preference_);
    if (!beats_best(solution, objective)) {
        return false;
    }
    context_.copy(solution, *best_);
    best_objective_ = objective;
    if (child_number_ == 0) {
        thread_.improved();
        if (solution.feasible()) {
            thread_.reached(objective);
        }
    }
    return true;
}

double Search::scalar(const Value& value, const jm_preference* preference) const {
    return preference == nullptr
               ? value.objectives[0]
               : jm::scalarise(*preference, {value.objectives.data(), objective_count_});
}

void Search::describe(std::uint32_t index, const jm_preference* preference, jm_outcome& outcome) {
    require_sized(outcome, error_);
    const Solution& solution = filled(index);
    scalars_[index] = scalar(solution, preference);
    outcome.abandoned = 0;
    outcome.new_best = 0;
    outcome.objective = scalars_[index];
    outcome.violation = solution.violation;
    outcome.cost = outcome.objective + solution.violation * prohibitive_price_;
    outcome.duration = 0;
    outcome.objectives = several_ ? solution.objectives.data() : &scalars_[index];
}

void Search::deliver(std::uint32_t index, const jm_preference* preference, jm_outcome& outcome) {
    thread_.seconds = thread_.stopwatch.read();
    describe(index, preference, outcome);
    outcome.new_best = consider(slot(index));
    tick();
    last_call_second_ = thread_.seconds;
}

const jm_preference* Search::checked(const jm_preference* requested) const {
    require_sized(*requested, error_);
    bool sound = requested->scalarisation <= JM_TCHEBYCHEFF && requested->weights != nullptr;
    for (std::size_t k = 0; sound && k < objective_count_; ++k) {
        sound = std::isfinite(requested->weights[k]) && requested->weights[k] >= 0 &&
                (requested->ideal == nullptr || std::isfinite(requested->ideal[k]));
    }
    if (!sound) {
        error_.fault(
            "it gave a preference of an unknown kind, or whose weights are negative or "
            "not finite");
    }
    return requested;
}

[[gnu::noinline]] void Search::reject_slot(std::uint32_t index) const {
    error_.fault(index < slots_.size()
                     ? fmt::format("it read slot {}, which holds no solution", index)
                     : fmt::format("it used slot {} and has {} slots", index, slots_.size()));
}

[[gnu::noinline]] void Search::reject_call(const jm_call& call) const {
    error_.fault(call.heuristic >= heuristic_count_
                     ? fmt::format("it called heuristic {} and there are {}", call.heuristic,
                                   heuristic_count_)
                     : "it made a call with NaN in it, or with a negative violation price");
}

}  // namespace journeyman
