// The ABI's tables for a domain that is written in Python.
#include "binding/domain.hpp"

#include "binding/call.hpp"
#include "binding/loaded_domain.hpp"
#include "binding/plugins.hpp"
#include "binding/solution_objects.hpp"

namespace journeyman::python {
namespace {

using SharedDomain = std::shared_ptr<const LoadedDomain>;

// What `cost` and `expired` read. A heuristic may keep those functions beyond its call.
struct CallUnderWay {
    const jm_move& move() const {
        if (current == nullptr) {
            throw BadInput("`cost` and `expired` work only during the call that they are given to");
        }
        return *current;
    }

    SharedDomain domain;
    jm_domain_host host;
    const jm_move* current = nullptr;
};

// One thread's context.
class DomainContext {
public:
    DomainContext(SharedDomain domain, const jm_domain_host& host, std::uint64_t seed)
        : call_(std::make_shared<CallUnderWay>(std::move(domain), host)), seed_(seed) {}

    const LoadedDomain& domain() const { return *call_->domain; }

    HeldSolution construct() {
        const bool first = !std::exchange(constructed_, true);
        return first && domain().constructs_alike() ? domain().sample() : domain().construct(rng());
    }

    void apply(const jm_move& move, HeldSolution& solution) {
        nb::object input = domain().copy(*solution.object);
        nb::object result = call(move, input);
        HeldSolution made = domain().valued(std::move(result.is_none() ? input : result));
        if (domain().info().heuristics[move.heuristic].kind != JM_LOCAL_SEARCH ||
            rank(made, move) <= rank(solution, move)) {
            solution = std::move(made);
        }
    }

private:
    // An infinite price puts the violation first.
    std::pair<double, double> rank(const HeldSolution& solution, const jm_move& move) const {
        const double objective = domain().scalar(solution, move.preference);
        return std::isinf(move.violation_price)
                   ? std::pair(solution.violation, objective)
                   : std::pair(0.0, objective + move.violation_price * solution.violation);
    }

    nb::object call(const jm_move& move, const nb::object& solution) {
        const PythonHeuristic& heuristic = domain().heuristic(move.heuristic);
        // The first place is the callee's to use.
        std::array<nb::object, 8> arguments{nb::object(), solution};
        std::size_t count = 2;
        if (move.mate != nullptr) {
            arguments[count++] =
                domain().copy(*reinterpret_cast<const HeldSolution*>(move.mate)->object);
        }
        const std::size_t positional = count - 1;
        for (const Argument argument : heuristic.arguments) {
            arguments[count++] = value_of(argument, move);
        }
        std::array<PyObject*, 8> pointers{};
        std::ranges::transform(arguments, pointers.begin(), &nb::object::ptr);
        call_->current = &move;
        PyObject* result = PyObject_Vectorcall((*heuristic.function).ptr(), &pointers[1],
                                               positional | PY_VECTORCALL_ARGUMENTS_OFFSET,
                                               (*heuristic.keywords).ptr());
        call_->current = nullptr;
        return checked(result);
    }

    nb::object value_of(Argument argument, const jm_move& move) {
        switch (argument) {
            case Argument::rng:
                return nb::borrow(rng());
            case Argument::intensity:
                return nb::float_(move.intensity);
            case Argument::depth:
                return nb::float_(move.depth);
            case Argument::cost:
                return nb::borrow(cost());
            default:
                return nb::borrow(expired());
        }
    }

    nb::handle rng() {
        if (!rng_) {
            rng_ = Ref(domain().adapter().attr("new_rng")(seed_));
        }
        return *rng_;
    }

    nb::handle cost() {
        if (!cost_) {
            cost_ = Ref(nb::cpp_function([call = call_](nb::object solution) {
                const LoadedDomain& loaded = *call->domain;
                const HeldSolution held = loaded.valued(std::move(solution));
                const double price = call->move().violation_price;
                return loaded.scalar(held, call->move().preference) +
                       held.violation *
                           (std::isinf(price) ? loaded.info().prohibitive_price : price);
            }));
        }
        return *cost_;
    }

    nb::handle expired() {
        if (!expired_) {
            expired_ = Ref(nb::cpp_function([call = call_] {
                call->move();
                return call->host.expired(call->host.state) != 0;
            }));
        }
        return *expired_;
    }

    std::shared_ptr<CallUnderWay> call_;
    std::uint64_t seed_;
    bool constructed_ = false;
    Ref rng_;
    Ref cost_;
    Ref expired_;
};

DomainContext& of(jm_context* context) { return *reinterpret_cast<DomainContext*>(context); }
const SharedDomain& of(const jm_instance* instance) {
    return *reinterpret_cast<const SharedDomain*>(instance);
}
HeldSolution& of(jm_solution* solution) { return *reinterpret_cast<HeldSolution*>(solution); }
const HeldSolution& of(const jm_solution* solution) {
    return *reinterpret_cast<const HeldSolution*>(solution);
}

void hand_over(jm_context* context, const HeldSolution& solution, jm_value* value) {
    std::copy_n(solution.objectives.begin(), of(context).domain().info().objective_count,
                value->objectives);
    value->violation = solution.violation;
}

// A KeyboardInterrupt cancels the search, which keeps its best. `instead` then ends this call.
template <class Work, class Instead>
jm_status interruptibly(jm_sink error, Work&& work, Instead&& instead) {
    return in_python(error, [&] {
        try {
            work();
        } catch (const nb::python_error& exception) {
            if (!Call::is_interrupt(exception)) {
                throw;
            }
            instead();
        }
    });
}

nb::bytes bytes_in(jm_text text) { return nb::bytes(text.data, text.length); }

void write_text(nb::handle text, jm_sink output) {
    jm::Sink{output}(from_python(text).get_ref<const std::string&>());
}

jm_status load_instance(const jm_load_request* request, jm_instance** instance, jm_sink error) {
    return in_python(error, [&] {
        const auto& plugin = *static_cast<const PythonPlugin*>(request->user);
        nb::list files;
        for (const jm_file& file : std::span(request->files, request->file_count)) {
            files.append(nb::make_tuple(to_python(jm::view(file.name)), bytes_in(file.content)));
        }
        const nb::object loaded =
            plugin.hooks().attr("load")(files, plugin.parameters().keywords(request->settings));
        *instance = reinterpret_cast<jm_instance*>(
            new SharedDomain(std::make_shared<LoadedDomain>(loaded)));
    });
}

std::uint32_t recognise_files(void* user, const jm_file* files, std::uint32_t count) {
    bool recognised = false;
    in_python({}, [&] {
        const nb::handle hooks = static_cast<const PythonPlugin*>(user)->hooks();
        recognised =
            count == 1 && nb::cast<bool>(hooks.attr("recognise")(bytes_in(files->content)));
    });
    return recognised ? JM_RECOGNISED : JM_FOREIGN;
}

jm_status open_context(const jm_instance* instance, const jm_domain_host* host, std::uint64_t seed,
                       jm_context** context, jm_sink error) {
    return jm::guard(error, [&] {
        *context = reinterpret_cast<jm_context*>(new DomainContext(of(instance), *host, seed));
    });
}

jm_status create_solution(jm_context* /*context*/, jm_solution** solution, jm_sink error) {
    return jm::guard(error, [&] { *solution = reinterpret_cast<jm_solution*>(new HeldSolution); });
}

jm_status copy_solution(jm_context* /*context*/, const jm_solution* from, jm_solution* to,
                        jm_sink /*error*/) {
    of(to) = of(from);
    return JM_OK;
}

jm_status equal_solutions(jm_context* /*context*/, const jm_solution* a, const jm_solution* b,
                          std::uint32_t* same, jm_sink error) {
    *same = 0;
    if (of(a).objectives != of(b).objectives || of(a).violation != of(b).violation) {
        return JM_OK;
    }
    return interruptibly(error, [&] { *same = deep_equal(*of(a).object, *of(b).object); }, [] {});
}

jm_status construct_solution(jm_context* context, const jm_preference* /*preference*/,
                             jm_solution* solution, jm_value* value, jm_sink error) {
    const jm_status status = interruptibly(
        error, [&] { of(solution) = of(context).construct(); },
        [&] { of(solution) = of(context).domain().sample(); });
    hand_over(context, of(solution), value);
    return status;
}

jm_status apply_heuristic(jm_context* context, const jm_move* move, jm_solution* solution,
                          jm_value* value, jm_sink error) {
    const jm_status status =
        interruptibly(error, [&] { of(context).apply(*move, of(solution)); }, [] {});
    hand_over(context, of(solution), value);
    return status;
}

jm_status recompute_solution(jm_context* context, const jm_solution* solution, jm_value* value,
                             jm_sink error) {
    return in_python(error, [&] {
        hand_over(context, of(context).domain().valued(nb::borrow(*of(solution).object)), value);
    });
}

// Writes what the adapter's method of that name says of a solution.
jm_status describe_with(const char* method, jm_context* context, const jm_solution* solution,
                        jm_sink output, jm_sink error) {
    return in_python(error, [&] {
        write_text(of(context).domain().adapter().attr(method)(*of(solution).object), output);
    });
}

jm_status read_solution(jm_context* context, const jm_file* file, jm_solution* solution,
                        jm_value* value, jm_sink /*warnings*/, jm_sink error) {
    return in_python(error, [&] {
        const LoadedDomain& domain = of(context).domain();
        const auto take = [&](nb::object read) { of(solution) = domain.valued(std::move(read)); };
        domain.adapter().attr("read")(to_python(jm::view(file->name)), bytes_in(file->content),
                                      nb::cpp_function(take, nb::arg("solution").none()));
        hand_over(context, of(solution), value);
    });
}

jm_status evaluate_file(jm_context* context, const jm_file* file, jm_value* value,
                        jm_sink violations, jm_sink error) {
    HeldSolution read;
    return read_solution(context, file, reinterpret_cast<jm_solution*>(&read), value, violations,
                         error);
}

jm_status distance_between(jm_context* context, const jm_solution* a, const jm_solution* b,
                           double* distance, jm_sink error) {
    *distance = 0;
    return interruptibly(
        error, [&] { *distance = of(context).domain().distance(*of(a).object, *of(b).object); },
        [] {});
}

jm_status draw_solution(jm_context* context, const jm_solution* solution, const jm_canvas* canvas,
                        jm_sink error) {
    return in_python(error, [&] {
        const Json drawn =
            from_python(of(context).domain().adapter().attr("draw")(*of(solution).object));
        for (std::size_t number = 0; const Json& point : drawn[0]) {
            canvas->point(canvas->state, point[0], point[1], jm::text(std::to_string(number++)), 0);
        }
        for (std::size_t number = 0; const Json& line : drawn[1]) {
            const std::vector<std::uint32_t> points = line;
            canvas->line(canvas->state, points.data(), points.size(),
                         jm::text(fmt::format("Line {}", ++number)));
        }
    });
}

constexpr jm_domain_distance distance_table{sizeof distance_table, distance_between};
constexpr jm_domain_drawing drawing_table{sizeof drawing_table, draw_solution};
constexpr jm_domain_description description_table{
    sizeof description_table,
    [](jm_context* context, const jm_solution* solution, jm_sink output, jm_sink error) {
        return describe_with("json", context, solution, output, error);
    },
    [](jm_context* context, const jm_solution* solution, jm_sink output, jm_sink error) {
        return describe_with("summary", context, solution, output, error);
    }};

class DomainPlugin : public PythonPlugin {
public:
    DomainPlugin(Json about, nb::object hooks)
        : PythonPlugin(std::move(about), JM_DOMAIN, std::move(hooks)),
          generator_parameters_(fact("generator_parameters")),
          generator_{sizeof generator_, generator_parameters_.view(), nullptr, generate},
          core_{sizeof core_,
                text_fact("recommended_solver"),
                JM_TEXT("sol"),
                nullptr,
                load_instance,
                [](jm_instance* instance) { delete &of(instance); },
                [](const jm_instance* instance) { return &of(instance)->info(); },
                open_context,
                [](jm_context* context) { delete &of(context); },
                create_solution,
                [](jm_context*, jm_solution* solution) { delete &of(solution); },
                copy_solution,
                copy_solution,
                equal_solutions,
                construct_solution,
                apply_heuristic,
                recompute_solution,
                [](jm_context* context, const jm_solution* solution, jm_text, jm_sink output,
                   jm_sink error) {
                    return describe_with("write", context, solution, output, error);
                },
                read_solution,
                evaluate_file,
                fact("recognises").get<bool>() ? recognise_files : nullptr} {}

private:
    static jm_status generate(void* user, std::uint64_t size, std::uint64_t seed,
                              jm_settings settings, jm_sink output, jm_sink error) {
        const auto& self = *static_cast<const DomainPlugin*>(static_cast<PythonPlugin*>(user));
        return in_python(error, [&] {
            const nb::dict keywords = self.generator_parameters_.keywords(settings);
            write_text(self.hooks().attr("generate")(size, seed, keywords), output);
        });
    }

    const void* table(std::string_view name) const override {
        const std::tuple<std::string_view, bool, const void*> tables[]{
            {JM_TABLE_DOMAIN, true, &core_},
            {JM_TABLE_DESCRIPTION, true, &description_table},
            {JM_TABLE_DISTANCE, has_distance_, &distance_table},
            {JM_TABLE_DRAWING, draws_, &drawing_table},
            {JM_TABLE_GENERATOR, generates_, &generator_}};
        for (const auto& [known_name, offered, found] : tables) {
            if (offered && known_name == name) {
                return found;
            }
        }
        return nullptr;
    }

    bool has_distance_ = fact("has_distance");
    bool draws_ = fact("draws");
    bool generates_ = !fact("generator_parameters").is_null();
    DeclaredParameters generator_parameters_;
    jm_domain_generator generator_;
    jm_domain core_;
};

}  // namespace

nb::object object_in(const Solution& solution) {
    const bool is_own = solution.owner->instance().domain().domain().create == create_solution;
    return is_own ? nb::borrow(*of(solution.handle).object) : nb::none();
}

void bind_domain(nb::module_& module) {
    module.def("domain_plugin", [](Json about, nb::object hooks) {
        return PythonPlugin::share(
            std::make_shared<DomainPlugin>(std::move(about), std::move(hooks)));
    });
}

}  // namespace journeyman::python
