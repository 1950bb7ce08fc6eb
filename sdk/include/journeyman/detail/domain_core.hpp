// Builds a jm_domain from a domain's class.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "journeyman/detail/domain_members.hpp"

namespace jm::detail {

template <class Domain>
Domain load_domain(const LoadRequest& request) {
    if constexpr (std::is_constructible_v<Domain, Files, const Settings&, Sink>) {
        return Domain(request.files, request.settings, request.warn);
    } else {
        return Domain(request);
    }
}

// An instance together with the C view of its description.
template <class Domain>
struct Loaded {
    explicit Loaded(const LoadRequest& request)
        : domain(load_domain<Domain>(request)),
          described(domain.info()),
          bound(bound_heuristics(domain)) {
        if constexpr (!has_apply<typename Domain::Context, typename Domain::Solution>) {
            if (!described.heuristics.empty()) {
                throw std::logic_error("it lists heuristics in 'info', but has no public 'apply'");
            }
            described.heuristics.assign(bound.begin(), bound.end());
        }
        for (const Objective& objective : described.objectives) {
            objectives.push_back({sizeof(jm_objective), objective.sense, text(objective.name),
                                  text(objective.unit)});
        }
        for (const Heuristic& heuristic : described.heuristics) {
            heuristics.push_back({heuristic.kind, heuristic.uses});
            names.push_back(text(heuristic.name));
        }
        info = {sizeof(jm_instance_info),
                static_cast<std::uint32_t>(objectives.size()),
                objectives.data(),
                heuristics.size(),
                heuristics.data(),
                names.data(),
                text(described.heuristic_set),
                text(described.name),
                described.prohibitive_price,
                described.dimension,
                text(described.inputs_hash)};
    }

    Domain domain;
    InstanceInfo described;
    decltype(bound_heuristics(std::declval<const Domain&>())) bound;
    std::vector<jm_objective> objectives;
    std::vector<jm_heuristic> heuristics;
    std::vector<jm_text> names;
    jm_instance_info info{};
};

// Hidden, as all adapters are: the dynamic loader would otherwise merge the statics of two plugins
// whose classes have one name.
template <class Domain>
struct __attribute__((visibility("hidden"))) DomainCore {
    using Solution = typename Domain::Solution;
    using Context = typename Domain::Context;

    static_assert(check_members<Context, Solution>());

    static constexpr bool writes = has_write<Context, Solution>;
    static constexpr bool evaluates =
        has_evaluate<Context, Solution> || has_read<Context, Solution>;

    struct Opened {
        Opened(const Loaded<Domain>& loaded, Host host, std::uint64_t seed)
            : context(loaded.domain, host, seed),
              objective_count(loaded.objectives.size()),
              instance(loaded) {}

        Context context;
        std::size_t objective_count;
        const Loaded<Domain>& instance;
        std::unique_ptr<Context> checker;  // Reads solutions back, since reading may draw.
    };

    static const DomainAbout& about() {
        static const DomainAbout described = Domain::about();
        return described;
    }

    static const Loaded<Domain>& of(const jm_instance* instance) {
        return *reinterpret_cast<const Loaded<Domain>*>(instance);
    }
    static Context& of(jm_context* context) { return reinterpret_cast<Opened*>(context)->context; }
    static Solution& of(jm_solution* solution) { return *reinterpret_cast<Solution*>(solution); }
    static const Solution& of(const jm_solution* solution) {
        return *reinterpret_cast<const Solution*>(solution);
    }

    static void hand_over(jm_context* context, const Value& from, jm_value* to) {
        to->objectives[0] = from.objectives[0];
        for (std::size_t k = 1; k < reinterpret_cast<Opened*>(context)->objective_count; ++k) {
            if (std::isnan(from.objectives[k])) {
                throw std::logic_error(
                    "an objective is NaN or was left out; several are "
                    "returned as jm::Value::of({a, b})");
            }
            to->objectives[k] = from.objectives[k];
        }
        to->violation = from.violation;
    }
    static void hand_over(jm_context* context, const jm_solution* solution, jm_value* to) {
        hand_over(context, of(context).value(of(solution)), to);
    }

    static std::vector<File> view_files(const jm_file* files, std::uint32_t count) {
        std::vector<File> views(count);
        std::transform(files, files + count, views.begin(), File::of);
        return views;
    }

    static std::uint32_t recognise(const jm_file* files, std::uint32_t count) {
        std::uint32_t verdict = JM_FOREIGN;
        guard({}, [&] { verdict = Domain::recognise(view_files(files, count)); });
        return verdict;
    }

    static jm_status load(const jm_load_request* request, jm_instance** instance, jm_sink error) {
        *instance = nullptr;
        return guard(error, [&] {
            std::vector<File> files = view_files(request->files, request->file_count);
            std::vector<jm_array> arrays(request->array_count);
            const auto* bytes = reinterpret_cast<const char*>(request->arrays);
            for (std::size_t i = 0; i < arrays.size(); ++i) {
                arrays[i] = *reinterpret_cast<const jm_array*>(bytes + i * request->arrays->size);
                if (arrays[i].file != JM_NO_FILE) {
                    files[arrays[i].file].array = &arrays[i].matrix;
                }
            }
            *instance = reinterpret_cast<jm_instance*>(
                new Loaded<Domain>({files, Settings(request->settings, arrays),
                                    Sink(request->warnings), request->user}));
        });
    }
    static void unload(jm_instance* instance) { delete &of(instance); }
    static const jm_instance_info* info(const jm_instance* instance) { return &of(instance).info; }

    static jm_status open(const jm_instance* instance, const jm_domain_host* host,
                          std::uint64_t seed, jm_context** context, jm_sink error) {
        *context = nullptr;
        return guard(error, [&] {
            *context = reinterpret_cast<jm_context*>(new Opened(of(instance), Host(*host), seed));
        });
    }
    static void close(jm_context* context) { delete reinterpret_cast<Opened*>(context); }

    static jm_status create(jm_context* /*context*/, jm_solution** solution, jm_sink error) {
        *solution = nullptr;
        return guard(error, [&] { *solution = reinterpret_cast<jm_solution*>(new Solution()); });
    }
    static void destroy(jm_context* /*context*/, jm_solution* solution) { delete &of(solution); }

    static jm_status copy(jm_context* context, const jm_solution* from, jm_solution* to,
                          jm_sink error) {
        return guard(error, [&] {
            if constexpr (has_copy<Context, Solution>) {
                of(context).copy(of(from), of(to));
            } else {
                of(to) = of(from);
            }
        });
    }
    static jm_status adopt(jm_context* context, const jm_solution* from, jm_solution* to,
                           jm_sink error) {
        return guard(error, [&] {
            if constexpr (has_adopt<Context, Solution>) {
                of(context).adopt(of(from), of(to));
            } else {
                of(to) = of(from);
            }
        });
    }
    static jm_status equal(jm_context* context, const jm_solution* a, const jm_solution* b,
                           std::uint32_t* same, jm_sink error) {
        *same = 0;
        return guard(error, [&] {
            if constexpr (has_equal<Context, Solution>) {
                *same = of(context).equal(of(a), of(b)) ? 1 : 0;
            } else {
                *same = of(a) == of(b) ? 1 : 0;
            }
        });
    }

    static jm_status construct(jm_context* context, const jm_preference* preference,
                               jm_solution* solution, jm_value* value, jm_sink error) {
        return guard(error, [&] {
            of(context).construct(of(solution), preference);
            hand_over(context, solution, value);
        });
    }
    static jm_status apply(jm_context* context, const jm_move* move, jm_solution* solution,
                           jm_value* value, jm_sink error) {
        return guard(error, [&] {
            Move wrapped(*move, *value);
            const Solution* mate = move->mate != nullptr ? &of(move->mate) : nullptr;
            if constexpr (has_apply<Context, Solution>) {
                of(context).apply(wrapped, of(solution), mate);
            } else {
                reinterpret_cast<Opened*>(context)->instance.bound[move->heuristic].apply(
                    of(context), wrapped, of(solution), mate);
            }
            if (value->abandoned == 0) {
                hand_over(context, solution, value);
            }
        });
    }

    static Value value_of_file(Context& context, File file, Sink violations) {
        if constexpr (has_evaluate<Context, Solution>) {
            return context.evaluate(file, violations);
        } else {
            Solution solution{};
            context.read(file, solution, violations);
            if constexpr (has_recompute<Context, Solution>) {
                return context.recompute(solution);
            } else {
                return context.value(solution);
            }
        }
    }

    // Without `recompute`, the solution goes through its file, which holds none of its caches.
    static Value from_scratch(jm_context* context, const Solution& solution) {
        if constexpr (has_recompute<Context, Solution>) {
            return of(context).recompute(solution);
        } else if constexpr (!writes || !evaluates) {
            return of(context).value(solution);
        } else {
            Opened& opened = *reinterpret_cast<Opened*>(context);
            if (!opened.checker) {
                opened.checker =
                    std::make_unique<Context>(opened.instance.domain, Host(), std::uint64_t{1});
            }
            const std::string format = split(about().formats).at(0);
            const std::string name = "solution." + format;
            const std::string content = opened.context.write(solution, format);
            try {
                return value_of_file(*opened.checker, {name, content}, Sink());
            } catch (const BadInput& refusal) {
                throw std::logic_error(
                    std::string("it has no public 'recompute', and cannot read what it wrote: ") +
                    refusal.what());
            }
        }
    }
    static jm_status recompute(jm_context* context, const jm_solution* solution, jm_value* value,
                               jm_sink error) {
        return guard(error,
                     [&] { hand_over(context, from_scratch(context, of(solution)), value); });
    }

    static jm_status write(jm_context* context, const jm_solution* solution, jm_text format,
                           jm_sink output, jm_sink error) {
        return guard(error, [&] { Sink{output}(of(context).write(of(solution), view(format))); });
    }
    static jm_status read(jm_context* context, const jm_file* file, jm_solution* solution,
                          jm_value* value, jm_sink warnings, jm_sink error) {
        return guard(error, [&] {
            of(context).read(File::of(*file), of(solution), Sink(warnings));
            hand_over(context, solution, value);
        });
    }
    static jm_status evaluate(jm_context* context, const jm_file* file, jm_value* value,
                              jm_sink violations, jm_sink error) {
        return guard(error, [&] {
            hand_over(context, value_of_file(of(context), File::of(*file), Sink(violations)),
                      value);
        });
    }

    static jm_domain make_table() {
        jm_domain made{};
        made.size = sizeof made;
        made.recommended_solver = text(about().recommended_solver);
        made.load = load;
        made.unload = unload;
        made.info = info;
        made.open = open;
        made.close = close;
        made.create = create;
        made.destroy = destroy;
        made.copy = copy;
        made.adopt = adopt;
        made.equal = equal;
        made.construct = construct;
        made.apply = apply;
        made.recompute = recompute;
        if constexpr (has_recognise<Domain, Solution>) {
            made.recognise = recognise;
        }
        if constexpr (writes) {
            made.formats = text(about().formats);
            made.write = write;
        }
        if constexpr (has_read<Context, Solution>) {
            made.read = read;
        }
        if constexpr (evaluates) {
            made.evaluate = evaluate;
        }
        return made;
    }
    static const jm_domain* table() {
        static const jm_domain functions = make_table();
        return &functions;
    }
};

}  // namespace jm::detail
