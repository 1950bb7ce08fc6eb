#include "scripted_search.hpp"

#include <algorithm>
#include <utility>

namespace support {
namespace {

ScriptedSearch& self(void* host) { return *static_cast<ScriptedSearch*>(host); }

}  // namespace

ScriptedSearch::ScriptedSearch(Script script, std::uint64_t steps, std::uint64_t seed)
    : script_(std::move(script)), steps_(steps) {
    for (const std::uint32_t kind : script_.kinds) {
        heuristics_.push_back({kind, script_.uses});
    }
    brief_ = {sizeof brief_, 1, heuristics_.size(), heuristics_.data(), {}, {}};
    table_.host = this;
    table_.brief = &brief_;
    table_.clock = &clock_;
    table_.seed = seed;
    table_.table = [](void*, jm_text) -> const void* { return nullptr; };
    table_.reserve = [](void* host, std::uint32_t slots) -> jm_status {
        self(host).slots_.resize(slots);
        return JM_OK;
    };
    table_.construct = [](void* host, std::uint32_t slot, const jm_preference*,
                          jm_outcome* outcome) -> jm_status {
        self(host).fill(slot, self(host).script_.construct(), *outcome);
        return JM_OK;
    };
    table_.apply = [](void* host, const jm_call* call, jm_outcome* outcome) {
        return self(host).apply(*call, *outcome);
    };
    table_.judge = [](void* host, std::uint32_t decision) {
        self(host).calls_.back().accepted = decision == JM_ACCEPTED;
    };
    table_.copy = [](void* host, std::uint32_t from, std::uint32_t to) -> jm_status {
        const double cost = self(host).slots_.at(from).value();
        self(host).slots_.at(to) = cost;
        return JM_OK;
    };
    table_.swap = [](void* host, std::uint32_t a, std::uint32_t b) -> jm_status {
        self(host).slots_.at(a).swap(self(host).slots_.at(b));
        return JM_OK;
    };
    table_.equal = [](void* host, std::uint32_t a, std::uint32_t b,
                      std::uint32_t* same) -> jm_status {
        *same = self(host).slots_.at(a).value() == self(host).slots_.at(b).value() ? 1 : 0;
        return JM_OK;
    };
    table_.inspect = [](void* host, std::uint32_t slot, const jm_preference*,
                        jm_outcome* outcome) -> jm_status {
        self(host).fill(slot, self(host).slots_.at(slot).value(), *outcome);
        return JM_OK;
    };
    table_.expired = [](void* host) { return self(host).clock_.done; };
    table_.note = [](void* host, jm_text name, double value) {
        self(host).notes_.push_back({self(host).calls_.size(), std::string(jm::view(name)), value});
    };
    table_.jump = [](void* host, jm_text name, double value) {
        self(host).jumps_.push_back({self(host).calls_.size(), std::string(jm::view(name)), value});
    };
}

void ScriptedSearch::run(const std::function<void(jm::Search&)>& expert) {
    jm::Search search(table_);
    try {
        expert(search);
    } catch (const jm::Halt&) {
        if (!search.done()) {
            throw;
        }
    }
}

void ScriptedSearch::fill(std::uint32_t slot, double cost, jm_outcome& outcome) {
    slots_.at(slot) = cost;
    outcome.cost = outcome.objective = cost;
    outcome.violation = cost > script_.dearest_feasible ? 1 : 0;
}

jm_status ScriptedSearch::apply(const jm_call& call, jm_outcome& outcome) {
    if (clock_.done != 0) {
        return JM_STOP;
    }
    const double input = slots_.at(call.source).value();
    const double mate = slots_.at(call.mate).value();
    fill(call.target, script_.apply(call.heuristic, input), outcome);
    outcome.duration = script_.work(call.heuristic);
    calls_.push_back({call, input, mate, outcome.cost, std::nullopt});
    clock_.elapsed += outcome.duration;
    clock_.progress = static_cast<double>(++clock_.steps) / static_cast<double>(steps_);
    clock_.done = clock_.steps == steps_ ? 1 : 0;
    return JM_OK;
}

std::vector<ScriptedSearch::Event> ScriptedSearch::events(std::string_view name) const {
    std::vector<Event> found;
    for (const auto* log : {&notes_, &jumps_}) {
        std::ranges::copy_if(*log, std::back_inserter(found),
                             [&](const Event& event) { return event.name == name; });
    }
    return found;
}

double ScriptedSearch::share_of(std::uint32_t heuristic) const {
    return static_cast<double>(std::ranges::count(calls_, heuristic, &Call::heuristic)) /
           static_cast<double>(calls_.size());
}

std::string ScriptedSearch::inconsistency() const {
    if (calls_.size() != steps_ || !calls_.back().accepted) {
        return "the budget was not spent, or the last call has no verdict";
    }
    double current = calls_.front().input;
    double input = current;
    auto jump = jumps_.begin();
    for (std::size_t step = 0; step < calls_.size(); ++step) {
        for (; jump != jumps_.end() && jump->after_step == step; ++jump) {
            input = current = jump->value;
        }
        const Call& call = calls_[step];
        if (call.input != input) {
            return "call " + std::to_string(step) + " began from an unannounced solution";
        }
        if (call.accepted == false && call.output < current) {
            return "call " + std::to_string(step) + " improved, and was rejected";
        }
        current = call.accepted == true ? call.output : current;
        input = call.accepted ? current : call.output;
    }
    return "";
}

}  // namespace support
