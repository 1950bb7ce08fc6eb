// Builds the optional tables that a domain's class has members for.
#pragma once

#include <cstdint>
#include <string_view>

#include "journeyman/detail/domain_core.hpp"

namespace jm::detail {

template <class Domain>
struct __attribute__((visibility("hidden"))) DomainTables : DomainCore<Domain> {
    using Core = DomainCore<Domain>;
    using Core::of;
    using typename Core::Context;
    using typename Core::Solution;

    static jm_status distance(jm_context* context, const jm_solution* a, const jm_solution* b,
                              double* result, jm_sink error) {
        *result = 0;
        return guard(error, [&] { *result = of(context).distance(of(a), of(b)); });
    }
    static jm_status position_distance(jm_context* context, const jm_solution* a,
                                       const jm_solution* b, double* result, jm_sink error) {
        *result = 0;
        return guard(error, [&] { *result = of(context).position_distance(of(a), of(b)); });
    }
    static jm_status cost_scale(const jm_instance* instance, double* result, jm_sink error) {
        *result = 0;
        return guard(error, [&] { *result = of(instance).domain.cost_scale(); });
    }

    static jm_status divide(jm_context* context, jm_solution* solution, std::uint32_t part,
                            std::uint32_t count, std::uint64_t seed, std::uint32_t* divided,
                            jm_sink error) {
        *divided = 0;
        return guard(
            error, [&] { *divided = of(context).divide(of(solution), part, count, seed) ? 1 : 0; });
    }
    static jm_status combine(jm_context* context, const jm_solution* const* parts,
                             std::uint32_t count, jm_solution* result, jm_value* value,
                             jm_sink error) {
        return guard(error, [&] {
            std::vector<const Solution*> typed(count);
            std::transform(parts, parts + count, typed.begin(),
                           [](const jm_solution* part) { return &of(part); });
            of(context).combine(Span<const Solution* const>(typed), of(result));
            Core::hand_over(context, result, value);
        });
    }

    static jm_status matrix(const jm_instance* instance, jm_text name, jm_matrix* result,
                            jm_sink error) {
        *result = {};
        return guard(error, [&] { *result = of(instance).domain.matrix(view(name)); });
    }

    static jm_status encode(jm_context* context, const jm_solution* solution,
                            const std::int32_t** items, std::uint64_t* length, jm_sink error) {
        *items = nullptr;
        *length = 0;
        return guard(error, [&] {
            const Span<const std::int32_t> sequence = of(context).encode(of(solution));
            *items = sequence.data();
            *length = sequence.size();
        });
    }
    static jm_status decode(jm_context* context, const std::int32_t* items, std::uint64_t length,
                            jm_solution* solution, jm_value* value, jm_sink error) {
        return guard(error, [&] {
            of(context).decode(Span<const std::int32_t>(items, length), of(solution));
            Core::hand_over(context, solution, value);
        });
    }

    static jm_status generate(std::uint64_t size, std::uint64_t seed, jm_settings settings,
                              jm_sink output, jm_sink error) {
        return guard(error,
                     [&] { Sink{output}(Domain::generate(size, seed, Settings(settings))); });
    }

    static jm_status labels(const jm_file* files, std::uint32_t count, jm_sink output,
                            jm_sink error) {
        return guard(error, [&] {
            for (const std::string& label : Domain::labels(Core::view_files(files, count))) {
                Sink{output}(label);
            }
        });
    }

    static jm_status json(jm_context* context, const jm_solution* solution, jm_sink output,
                          jm_sink error) {
        return guard(error, [&] { Sink{output}(of(context).json(of(solution))); });
    }
    static jm_status summary(jm_context* context, const jm_solution* solution, jm_sink output,
                             jm_sink error) {
        return guard(error, [&] { Sink{output}(of(context).summary(of(solution))); });
    }
    static jm_status draw(jm_context* context, const jm_solution* solution, const jm_canvas* canvas,
                          jm_sink error) {
        return guard(error, [&] { of(context).draw(of(solution), Canvas(*canvas)); });
    }

    // A table that holds only functions.
    template <class Table, auto... functions>
    static constexpr Table table_of{sizeof(Table), functions...};

    static const void* find_for_context([[maybe_unused]] std::string_view name) {
        if constexpr (has_distance<Context, Solution>) {
            if (name == JM_TABLE_DISTANCE) {
                return &table_of<jm_domain_distance, distance>;
            }
        }
        if constexpr (has_position_distance<Context, Solution>) {
            if (name == JM_TABLE_POSITION_DISTANCE) {
                return &table_of<jm_domain_distance, position_distance>;
            }
        }
        if constexpr (has_divide<Context, Solution>) {
            if (name == JM_TABLE_PARTS) {
                return &table_of<jm_domain_parts, divide, combine>;
            }
        }
        if constexpr (has_encode<Context, Solution>) {
            if (name == JM_TABLE_SEQUENCES) {
                return &table_of<jm_domain_sequences, encode, decode>;
            }
        }
        if constexpr (has_json<Context, Solution>) {
            if (name == JM_TABLE_DESCRIPTION) {
                return &table_of<jm_domain_description, json, summary>;
            }
        }
        if constexpr (has_draw<Context, Solution>) {
            if (name == JM_TABLE_DRAWING) {
                return &table_of<jm_domain_drawing, draw>;
            }
        }
        return nullptr;
    }

    static const void* find(jm_text table_name) {
        const std::string_view name = view(table_name);
        if (name == JM_TABLE_DOMAIN) {
            return Core::table();
        }
        if constexpr (has_cost_scale<Domain, Solution>) {
            if (name == JM_TABLE_COST_SCALE) {
                return &table_of<jm_domain_cost_scale, cost_scale>;
            }
        }
        if constexpr (has_matrix<Domain, Solution>) {
            static const jm_domain_matrices matrices{sizeof(jm_domain_matrices),
                                                     text(Core::about().matrices), matrix};
            if (name == JM_TABLE_MATRICES) {
                return &matrices;
            }
        }
        if constexpr (has_generate<Domain, Solution>) {
            static const jm_domain_generator generator{sizeof(jm_domain_generator),
                                                       list(Core::about().generator_parameters),
                                                       generate, nullptr};
            if (name == JM_TABLE_GENERATOR) {
                return &generator;
            }
        }
        if constexpr (has_labels<Domain, Solution>) {
            if (name == JM_TABLE_CATALOGUE) {
                return &table_of<jm_domain_catalogue, labels>;
            }
        }
        return find_for_context(name);
    }
};

}  // namespace jm::detail
