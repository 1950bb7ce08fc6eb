#include "search/context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "common/json.hpp"
#include "loader/hang_guard.hpp"

namespace journeyman {
namespace {

// Incremental costs drift by rounding; a claim further off than this is wrong.
constexpr double claim_tolerance = 1e-6;

void check_members(const std::string& text, const PluginError& error) {
    const auto visit = [&](int depth, Json::parse_event_t event, const Json& name) {
        if (depth == 1 && event == Json::parse_event_t::key) {
            for (const char* reserved : {"objectives", "feasible", "file", "journeyman"}) {
                if (name == reserved) {
                    error.fault(
                        fmt::format("its JSON has the member '{}', which is the host's", reserved));
                }
            }
        }
        return depth == 0;  // Nothing needs to be kept.
    };
    if (text.front() != '{' || !try_parse_json(text, visit).is_object()) {
        error.fault("it described a solution with text that is no JSON object");
    }
}

[[noreturn]] void refuse_to_read(const InputFile& file, const Plugin& domain) {
    throw BadInput(fmt::format("{}: the domain '{}' reads no solutions", file.name, domain.name()));
}

}  // namespace

Solution::Solution(Context& context) : owner(&context), handle(nullptr) {
    context.error_.check(context.domain_.create(context.handle_, &handle, context.sink_));
}

Solution::~Solution() { owner->domain_.destroy(owner->handle_, handle); }

Context::Context(const Instance& instance) : Context(instance, idle_host, 1) {}

Context::Context(const Instance& instance, const jm_domain_host& host, std::uint64_t seed)
    : instance_(instance),
      domain_(instance.domain().domain()),
      description_(instance.domain().table<jm_domain_description>(JM_TABLE_DESCRIPTION)),
      sequences_(instance.domain().table<jm_domain_sequences>(JM_TABLE_SEQUENCES)),
      parts_(instance.domain().table<jm_domain_parts>(JM_TABLE_PARTS)),
      objective_count_(instance.objective_count()),
      signs_(instance.signs()),
      host_(host),
      error_(instance.domain().error()),
      sink_(error_.sink()) {
    const PluginCall call(error_.culprit());
    error_.check(domain_.open(instance.handle(), &host_, seed, &handle_, sink_));
}

Context::~Context() {
    const PluginCall call(error_.culprit());
    domain_.close(handle_);
}

template <class Call>
Value Context::valued(Call&& call) {
    // A domain that forgets to fill them is then caught, not believed.
    returned_.fill(std::numeric_limits<double>::quiet_NaN());
    jm_value returned = blank_value();
    error_.check(call(&returned));
    Value value;
    take(returned, value);
    return value;
}

void Context::reject(std::string_view what, double number) const {
    error_.fault(fmt::format("it gave {} of {}", what, number));
}

void Context::adopt(const Solution& foreign, Solution& to) {
    if (foreign.owner == this) {
        copy(foreign, to);
        return;
    }
    error_.check(domain_.adopt(handle_, foreign.handle, to.handle, sink_));
    fill(to, foreign);
}

void Context::construct(const jm_preference* preference, Solution& solution) {
    fill(solution, valued([&](jm_value* value) {
             return domain_.construct(handle_, preference, solution.handle, value, sink_);
         }));
}

Value Context::recompute(const Solution& solution) {
    const PluginCall call(error_.culprit());
    return valued(
        [&](jm_value* value) { return domain_.recompute(handle_, solution.handle, value, sink_); });
}

void Context::verify(Solution& solution) {
    const Value truth = recompute(solution);
    if (solution.feasible() && !truth.feasible()) {
        error_.fault(
            fmt::format("it called a solution feasible whose violation is {}", truth.violation));
    }
    for (std::size_t k = 0; k < objective_count_; ++k) {
        const double claimed = solution.objectives[k] * signs_[k];
        const double actual = truth.objectives[k] * signs_[k];
        if (std::abs(claimed - actual) > claim_tolerance * std::max(1.0, std::abs(actual))) {
            error_.fault(fmt::format("it claimed {} = {}, which recomputes to {}",
                                     instance_.objectives()[k].name, claimed, actual));
        }
    }
    fill(solution, truth);
}

std::string Context::write(const Solution& solution, std::string_view format) {
    const PluginCall call(error_.culprit());
    std::string text;
    if (domain_.write != nullptr) {
        error_.check(
            domain_.write(handle_, solution.handle, jm::text(format), jm::append_to(text), sink_));
    }
    return text;
}

void Context::read(const InputFile& file, Solution& solution, std::vector<std::string>& warnings) {
    if (domain_.read == nullptr) {
        refuse_to_read(file, instance_.domain());
    }
    const PluginCall call(error_.culprit());
    const jm_file view = file.view();
    fill(solution, valued([&](jm_value* value) {
             return domain_.read(handle_, &view, solution.handle, value, jm::collect_in(warnings),
                                 sink_);
         }));
}

Value Context::evaluate(const InputFile& file, std::vector<std::string>& violations) {
    if (domain_.evaluate == nullptr) {
        refuse_to_read(file, instance_.domain());
    }
    const PluginCall call(error_.culprit());
    const jm_file view = file.view();
    return valued([&](jm_value* value) {
        return domain_.evaluate(handle_, &view, value, jm::collect_in(violations), sink_);
    });
}

std::string Context::json(const Solution& solution) {
    const PluginCall call(error_.culprit());
    std::string text;
    if (description_ != nullptr) {
        error_.check(description_->json(handle_, solution.handle, jm::append_to(text), sink_));
        text.erase(0, text.find_first_not_of(" \t\r\n"));
    }
    if (!text.empty()) {
        check_members(text, error_);
    }
    return text;
}

std::string Context::summary(const Solution& solution) {
    const PluginCall call(error_.culprit());
    std::string text;
    if (description_ != nullptr) {
        error_.check(description_->summary(handle_, solution.handle, jm::append_to(text), sink_));
    }
    return text;
}

double Context::distance(const jm_domain_distance& table, const Solution& a, const Solution& b) {
    double result = 0;
    error_.check(table.between(handle_, a.handle, b.handle, &result, sink_));
    if (!std::isfinite(result) || result < 0) {
        reject("a distance", result);
    }
    return result;
}

bool Context::divide(Solution& solution, std::uint32_t part, std::uint32_t count,
                     std::uint64_t seed) {
    std::uint32_t divided = 0;
    error_.check(parts_->divide(handle_, solution.handle, part, count, seed, &divided, sink_));
    return divided != 0;
}

void Context::combine(std::span<const jm_solution* const> parts, Solution& result) {
    fill(result, valued([&](jm_value* value) {
             return parts_->combine(handle_, parts.data(), parts.size(), result.handle, value,
                                    sink_);
         }));
}

std::span<const std::int32_t> Context::encode(const Solution& solution) {
    const std::int32_t* items = nullptr;
    std::uint64_t length = 0;
    error_.check(sequences_->encode(handle_, solution.handle, &items, &length, sink_));
    return {items, length};
}

void Context::decode(std::span<const std::int32_t> items, Solution& solution) {
    fill(solution, valued([&](jm_value* value) {
             return sequences_->decode(handle_, items.data(), items.size(), solution.handle, value,
                                       sink_);
         }));
}

void Context::draw(const Solution& solution, const jm_canvas& canvas) {
    const PluginCall call(error_.culprit());
    const auto* table = instance_.domain().table<jm_domain_drawing>(JM_TABLE_DRAWING);
    error_.check(table->draw(handle_, solution.handle, &canvas, sink_));
}

}  // namespace journeyman
