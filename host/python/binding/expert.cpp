// Experts that are written in Python, and searches that a person drives.
#include <boost/scope/scope_exit.hpp>

#include "binding/call.hpp"
#include "binding/plugins.hpp"
#include "binding/solve.hpp"
#include "journeyman/preference.hpp"
#include "journeyman/search_tables.hpp"
#include "library/solve.hpp"
#include "search/search.hpp"

namespace journeyman::python {
namespace {

// The host's side of a search that no solver runs.
struct SearchByHand {
    explicit SearchByHand(std::shared_ptr<const PreparedRun> ready, const Warn& warn)
        : prepared(std::move(ready)), thread(*prepared, shared, 0) {
        if (const std::optional<InputFile>& start = prepared->options.start) {
            Texts warnings;
            thread.start = thread.context.create();
            thread.context.read(prepared->start_front.empty() ? *start : prepared->start_front[0],
                                *thread.start, warnings);
            std::ranges::for_each(warnings, warn);
        }
        search.emplace(thread, prepared->root().solver_view());
        search->hand_to([&](const jm_search& functions, jm_sink) {
            table = &functions;
            return JM_OK;
        });
    }

    // Throws why a call failed, and leaves the search fit for the next.
    [[noreturn]] void throw_failure() {
        const std::exception_ptr failure = std::exchange(thread.failure, nullptr);
        thread.done = shared.stop_all = false;
        table->expired(table->host);
        if (!failure) {
            throw Fault("the search has stopped");
        }
        std::rethrow_exception(failure);
    }

    std::shared_ptr<const PreparedRun> prepared;
    SharedState shared{1, {}};
    ThreadState thread;
    std::optional<Search> search;
    const jm_search* table = nullptr;
};

// What a search's candidates share. They may outlive an expert's `run`, and the search with it.
struct Slots {
    const jm_search* table = nullptr;
    std::shared_ptr<SearchByHand> by_hand;
    std::vector<jm::Slot> free;
    jm::Slot reserved = 0;
};

// A solution in a slot, which it holds until Python drops it.
struct Candidate {
    explicit Candidate(std::shared_ptr<Slots> all)
        : slots(std::move(all)), slot(slots->free.back()) {
        slots->free.pop_back();
    }
    Candidate(Candidate&&) noexcept = default;
    ~Candidate() {
        if (slots) {
            slots->free.push_back(slot);
        }
    }

    void describe(const jm_outcome& described) {
        static_cast<jm_outcome&>(outcome) = described;
        objective_count = slots->table->brief->objective_count;
        std::copy_n(described.objectives, objective_count, objectives.begin());
    }

    std::shared_ptr<Slots> slots;
    jm::Slot slot;
    jm::Outcome outcome;
    Objectives objectives{};
    std::size_t objective_count = 0;
};

using Weights = std::optional<std::vector<double>>;

// The package's `Search` calls this.
class Steps {
public:
    explicit Steps(std::shared_ptr<Slots> slots)
        : slots_(std::move(slots)), has_company_(jm::Team(search()).count() > 1) {}

    jm::Search search() const {
        if (slots_->table == nullptr) {
            throw BadInput("this search has ended");
        }
        return jm::Search(*slots_->table);
    }

    Json heuristics() const {
        const jm::HeuristicNames names(search());
        Json all = Json::array();
        for (const jm_heuristic& heuristic : search().heuristics()) {
            all.push_back({heuristic.kind, heuristic.uses, names ? names(all.size()) : ""});
        }
        return all;
    }

    Candidate construct(const Weights& weights) const {
        const std::optional<jm_preference> preference = preference_of(weights);
        return filled([&](jm::Slot slot) {
            return search().construct(slot, preference ? &*preference : nullptr);
        });
    }

    Candidate apply(std::int64_t heuristic, const Candidate& source, const Candidate* mate,
                    double intensity, double depth, const Weights& weights) const {
        if (const std::size_t count = search().heuristics().size();
            heuristic < 0 || std::cmp_greater_equal(heuristic, count)) {
            throw BadInput(
                fmt::format("there is no heuristic {}, but {} from 0", heuristic, count));
        }
        if (std::isunordered(intensity, depth)) {
            throw BadInput("intensity and depth are numbers from 0 to 1");
        }
        const std::optional<jm_preference> preference = preference_of(weights);
        jm::Call call(heuristic, slot_of(source), 0);
        call.mate = slot_of(mate != nullptr ? *mate : source);
        call.intensity = intensity;
        call.depth = depth;
        call.preference = preference ? &*preference : nullptr;
        return filled([&](jm::Slot slot) {
            call.target = slot;
            return search().apply(call);
        });
    }

    bool equal(const Candidate& a, const Candidate& b) const {
        return in_host([&] { return search().equal(slot_of(a), slot_of(b)); });
    }

    std::optional<double> distance(const Candidate& a, const Candidate& b) const {
        const jm::Distance between(search());
        if (!between) {
            return std::nullopt;
        }
        return in_host([&] { return between(slot_of(a), slot_of(b)); });
    }

    std::optional<double> cost_scale() const {
        const jm::CostScale scale(search());
        return scale ? std::optional(scale()) : std::nullopt;
    }

    nb::object matrix(const std::string& name) const {
        const std::optional<jm_matrix> found = jm::Matrices(search())(name);
        if (!found) {
            return nb::none();
        }
        const nb::bytes values(found->values, found->rows * found->columns * sizeof(double));
        return nb::make_tuple(values, found->rows, found->columns);
    }

    Json sequence(const Candidate& candidate) const {
        const jm::Sequences sequences(search());
        if (!sequences) {
            return {};
        }
        const auto items = in_host([&] { return sequences.encode(slot_of(candidate)); });
        return std::vector(items.begin(), items.end());
    }

    nb::list archive() const {
        const jm::Archive entries(search());
        std::vector<std::uint64_t> ids(entries ? entries.count() : 0);
        nb::list candidates;
        ids.resize(ids.empty() ? 0 : entries.list(0, ids));
        for (const std::uint64_t id : ids) {
            candidates.append(
                filled([&](jm::Slot slot) { return entries.load(id, slot).value(); }));
        }
        return candidates;
    }

    SharedSolution solution(const Candidate& candidate) const {
        const std::shared_ptr<SearchByHand>& host = slots_->by_hand;
        if (!host) {
            throw BadInput("an expert sees no solutions; ask for the feature \"sequences\"");
        }
        Context& context = host->thread.context;
        const std::shared_ptr<Solution> copy(context.create().release(),
                                             [host](const Solution* dropped) { delete dropped; });
        context.copy(host->search->slot(slot_of(candidate)), *copy);
        return {copy};
    }

private:
    jm::Slot slot_of(const Candidate& candidate) const {
        if (candidate.slots != slots_) {
            throw BadInput("this candidate belongs to another search");
        }
        return candidate.slot;
    }

    std::optional<jm_preference> preference_of(const Weights& weights) const {
        if (!weights) {
            return std::nullopt;
        }
        const std::size_t count = search().brief().objective_count();
        const auto sound = [](double weight) { return weight >= 0 && std::isfinite(weight); };
        if (weights->size() != count || !std::ranges::all_of(*weights, sound)) {
            throw BadInput(fmt::format("weights must be {} numbers, none negative", count));
        }
        return jm::weighted_sum(weights->data());
    }

    // In an expert, a call that the host refuses ends `run`. The host knows the cause.
    template <class Work>
    std::invoke_result_t<Work> in_host(Work&& work) const {
        try {
            std::optional<nb::gil_scoped_release> released;
            if (has_company_) {
                released.emplace();
            }
            return work();
        } catch (const jm::Halt&) {
            if (slots_->by_hand) {
                slots_->by_hand->throw_failure();
            }
            PyErr_SetNone(from_errors("Stop").ptr());
            nb::raise_python_error();
        }
    }

    template <class Fill>
    Candidate filled(Fill&& fill) const {
        if (slots_->free.empty()) {
            in_host([&] { search().reserve(slots_->reserved + 1); });
            slots_->free.push_back(slots_->reserved++);
        }
        Candidate candidate(slots_);
        candidate.describe(in_host([&] { return fill(candidate.slot); }));
        return candidate;
    }

    std::shared_ptr<Slots> slots_;
    bool has_company_;  // Other threads search too, and need the GIL.
};

Steps begin_steps(const Registry& registry, Call& call, const Json& options) {
    const auto slots = std::make_shared<Slots>();
    call.run(true, [&] {
        const auto prepared = prepare_run({registry, run_options(options)});
        std::ranges::for_each(prepared->instance->warnings(), call.warn());
        slots->by_hand = std::make_shared<SearchByHand>(prepared, call.warn());
    });
    slots->table = slots->by_hand->table;
    return Steps(slots);
}

// A strategy is the function that runs the expert.
jm_status create_strategy(const jm_solver_request* request, jm_strategy** strategy, jm_sink error) {
    return in_python(error, [&] {
        const auto& plugin = *static_cast<const PythonPlugin*>(request->user);
        nb::object run = plugin.hooks()(plugin.parameters().keywords(request->settings));
        *strategy = reinterpret_cast<jm_strategy*>(new Ref(std::move(run)));
    });
}

jm_status run_strategy(const jm_strategy* strategy, const jm_search* search, jm_sink error) {
    return in_python(error, [&] {
        const auto slots = std::make_shared<Slots>();
        slots->table = search;
        const boost::scope::scope_exit ended([&] { slots->table = nullptr; });
        try {
            (**reinterpret_cast<const Ref*>(strategy))(Steps(slots));
        } catch (const nb::python_error& exception) {
            if (!exception.matches(from_errors("Stop")) && !Call::is_interrupt(exception)) {
                throw;
            }
        }
    });
}

class ExpertPlugin : public PythonPlugin {
public:
    ExpertPlugin(Json about, nb::object create)
        : PythonPlugin(std::move(about), JM_EXPERT, std::move(create)),
          solver_{sizeof solver_,
                  fact("traits"),
                  {},
                  text_fact("wanted"),
                  {},
                  create_strategy,
                  [](jm_strategy* strategy) { delete reinterpret_cast<Ref*>(strategy); },
                  run_strategy,
                  nullptr} {}

private:
    const void* table(std::string_view name) const override {
        return name == JM_TABLE_SOLVER ? &solver_ : nullptr;
    }

    jm_solver solver_;
};

void bind_candidate(nb::module_& module) {
    nb::class_<Candidate>(module, "Candidate",
                          "A solution within a `Search`. All its objectives are minimised.")
        .def_prop_ro(
            "cost", [](const Candidate& c) { return c.outcome.cost; },
            "The objective, plus a prohibitive penalty on the violation.")
        .def_prop_ro(
            "objective", [](const Candidate& c) { return c.outcome.objective; },
            "Of several objectives, the weighted sum in the call that made it.")
        .def_prop_ro("objectives",
                     [](const Candidate& c) {
                         return std::vector(c.objectives.begin(),
                                            c.objectives.begin() + c.objective_count);
                     })
        .def_prop_ro("violation", [](const Candidate& c) { return c.outcome.violation; })
        .def_prop_ro("feasible", [](const Candidate& c) { return c.outcome.feasible(); })
        .def_prop_ro(
            "new_best", [](const Candidate& c) { return c.outcome.new_best != 0; },
            "Whether it improved the search's best solution or its front.")
        .def_prop_ro(
            "duration", [](const Candidate& c) { return c.outcome.duration; },
            "Of its call, in seconds; under a budget of steps, in units of work.")
        .def("__repr__", [](const Candidate& c) {
            return fmt::format("<Candidate of objective {} and violation {}>", c.outcome.objective,
                               c.outcome.violation);
        });
}

}  // namespace

void bind_expert(nb::module_& module) {
    bind_candidate(module);
    nb::class_<Steps>(module, "Steps")
        .def_prop_ro("seed", [](const Steps& steps) { return steps.search().seed(); })
        .def_prop_ro("progress", [](const Steps& steps) { return steps.search().progress(); })
        .def_prop_ro("steps", [](const Steps& steps) { return steps.search().steps(); })
        .def_prop_ro("objective_count",
                     [](const Steps& steps) { return steps.search().brief().objective_count(); })
        .def("expired", [](const Steps& steps) { return steps.search().expired(); })
        .def("judge", [](const Steps& steps, bool accepted) { steps.search().judge(accepted); })
        .def("note",
             [](const Steps& steps, const std::string& name, double value, bool jump) {
                 jump ? steps.search().jump(name, value) : steps.search().note(name, value);
             })
        .def("heuristics", &Steps::heuristics)
        .def("construct", &Steps::construct, nb::arg("weights").none())
        .def("apply", &Steps::apply, nb::arg("heuristic"), nb::arg("candidate"),
             nb::arg("mate").none(), nb::arg("intensity"), nb::arg("depth"),
             nb::arg("weights").none())
        .def("equal", &Steps::equal)
        .def("distance", &Steps::distance)
        .def("cost_scale", &Steps::cost_scale)
        .def("matrix", &Steps::matrix)
        .def("sequence", &Steps::sequence)
        .def("archive", &Steps::archive)
        .def("solution", &Steps::solution);
    module.def("begin_steps", begin_steps);
    module.def("expert_plugin", [](Json about, nb::object create) {
        return PythonPlugin::share(
            std::make_shared<ExpertPlugin>(std::move(about), std::move(create)));
    });
}

}  // namespace journeyman::python
