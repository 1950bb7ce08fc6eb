// Write an expert as a class, and export it with JOURNEYMAN_EXPERT(Class).
//
//   class Expert {
//       static jm::SolverAbout about();
//       explicit Expert(const jm::SolverRequest& request);  // Throws jm::BadInput to refuse.
//       void run(jm::Search& search) const;                 // May run on several threads at once.
//       std::string inputs_hash() const;                    // Optional. See jm_solver.
//   };
#pragma once

#include <cstdint>
#include <optional>

#include "journeyman/plugin.hpp"
#include "journeyman/preference.hpp"
#include "journeyman/random.hpp"
#include "journeyman/search.hpp"
#include "journeyman/search_tables.hpp"

namespace jm {

// See jm_solver.
struct SolverAbout {
    About plugin;
    std::uint32_t traits = JM_SINGLE_OBJECTIVE;
    const char* required = "";
    const char* wanted = "";
    const char* children = "";
};

struct SolverRequest {
    Brief brief;
    Settings settings;
    std::optional<File> model;
    void* user = nullptr;  // See jm_plugin.
};

namespace detail {

inline std::optional<File> optional_file(const jm_file* file) {
    return file != nullptr ? std::optional(File::of(*file)) : std::nullopt;
}

template <class Solver>
using InputsHash = decltype(&Solver::inputs_hash);

// Hidden, so that two plugins whose classes have one name do not share these statics.
template <class Solver>
struct __attribute__((visibility("hidden"))) SolverAdapter {
    static const SolverAbout& about() {
        static const SolverAbout described = Solver::about();
        return described;
    }

    static jm_status create(const jm_solver_request* request, jm_strategy** strategy,
                            jm_sink error) {
        *strategy = nullptr;
        return guard(error, [&] {
            *strategy = reinterpret_cast<jm_strategy*>(
                new Solver(SolverRequest{Brief(*request->brief), Settings(request->settings),
                                         optional_file(request->model), request->user}));
        });
    }
    static void destroy(jm_strategy* strategy) { delete reinterpret_cast<Solver*>(strategy); }
    static jm_status run(const jm_strategy* strategy, const jm_search* search, jm_sink error) {
        return guard(error, [&] {
            Search wrapped(*search);
            reinterpret_cast<const Solver*>(strategy)->run(wrapped);
        });
    }

    static jm_status inputs_hash([[maybe_unused]] const jm_strategy* strategy,
                                 [[maybe_unused]] jm_sink output, jm_sink error) {
        return guard(error, [&] {
            if constexpr (has<InputsHash, Solver>) {
                Sink{output}(reinterpret_cast<const Solver*>(strategy)->inputs_hash());
            }
        });
    }

    static const void* find(jm_text name) {
        static const jm_solver solver{sizeof(jm_solver),
                                      about().traits,
                                      text(about().required),
                                      text(about().wanted),
                                      text(about().children),
                                      create,
                                      destroy,
                                      run,
                                      inputs_hash};
        return view(name) == JM_TABLE_SOLVER ? &solver : nullptr;
    }
};

}  // namespace detail

template <class Expert>
const jm_plugin* expert_plugin() {
    return detail::entry_point<detail::SolverAdapter<Expert>>(JM_EXPERT);
}

}  // namespace jm

#define JOURNEYMAN_EXPERT(Expert) \
    const jm_plugin* journeyman_plugin() { return jm::expert_plugin<Expert>(); }
