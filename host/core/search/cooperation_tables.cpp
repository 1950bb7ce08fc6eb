// The tables through which a search works with its archive, its children and other threads.
#include <fmt/format.h>

#include <algorithm>

#include "common/text.hpp"
#include "loader/abi_sizes.hpp"
#include "search/search.hpp"

namespace journeyman {

struct CooperationTables {
    using Offers = std::vector<const void*>;

    static const auto& entries(void* host) {
        return static_cast<Search*>(host)->thread_.archive->entries();
    }

    static std::uint64_t count(void* host) { return entries(host).size(); }

    static std::uint64_t list(void* host, std::uint64_t from, std::uint64_t capacity,
                              std::uint64_t* ids, double* objectives) {
        Search& search = *static_cast<Search*>(host);
        const std::size_t width = search.objective_count_;
        std::uint64_t listed = 0;
        for (auto entry = entries(host).lower_bound(from);
             entry != entries(host).end() && listed < capacity; ++entry, ++listed) {
            ids[listed] = entry->first;
            if (objectives != nullptr) {
                std::copy_n(entry->second->objectives.begin(), width, objectives + listed * width);
            }
        }
        search.tick();
        return listed;
    }

    static jm_status load(void* host, std::uint64_t id, std::uint32_t slot, std::uint32_t* found,
                          jm_outcome* outcome) {
        const auto entry = entries(host).find(id);
        *found = entry != entries(host).end();
        return Search::shielded(host, [&](Search& search) {
            if (*found != 0) {
                search.context_.copy(*entry->second, search.slot(slot));
                search.describe(slot, search.own_preference_, *outcome);
            }
            return JM_OK;
        });
    }

    static jm_status answer(void* host, const double* weights, std::uint32_t slot) {
        return Search::shielded(host, [&](Search& search) {
            SolutionPointer kept = search.context_.create();
            search.context_.copy(search.filled(slot), *kept);
            search.thread_.answers.insert_or_assign(
                std::vector(weights, weights + search.objective_count_), std::move(kept));
            return JM_OK;
        });
    }

    // No chain and no window runs into or out of a child search.
    static void separate(Search& search) {
        search.judge(JM_UNJUDGED);
        if (search.thread_.recorder) {
            search.thread_.recorder->break_window();
        }
    }

    static jm_status run_child(void* host, const jm_child* request, jm_outcome* outcome) {
        return Search::shielded(host, [&](Search& parent) -> jm_status {
            ThreadState& thread = parent.thread_;
            require_sized(*request, parent.error_);
            if (parent.timed_ && std::isinf(parent.clock_.seconds)) {
                parent.error_.fault("it gave a child a share of an unlimited budget");
            }
            if (!(request->share > 0 && request->share <= 1)) {
                parent.error_.fault("it gave a child a share of the budget outside (0, 1]");
            }
            const std::string_view name = jm::view(request->solver);
            if (!name.empty() && !contains(parent.solver_view_.solver().children(), name)) {
                parent.error_.fault(
                    fmt::format("it ran '{}', which is not among its declared children", name));
            }
            parent.tick();
            if (std::exchange(parent.constructed_, true) && parent.clock_.done != 0) {
                return JM_STOP;
            }
            const Strategy& strategy = thread.child_strategy(name);
            const double began = parent.clock_.elapsed;
            const SolutionArchive::Id archived = thread.archive->next_id();
            separate(parent);

            Search child(parent, strategy.solver_view(), *request);
            const double deadline = thread.search_deadline;
            if (child.timed_) {
                thread.search_deadline = child.first_second_ + child.clock_.seconds;
            }
            child.run(strategy);
            thread.search_deadline = deadline;
            if (!child.best_->filled) {
                child.error_.fault("it ended a child search without a solution");
            }

            separate(parent);
            parent.context_.copy(*child.best_, parent.slot(request->result));
            parent.deliver(request->result, child.own_preference_, *outcome);
            outcome->new_best = thread.archive->next_id() != archived;
            outcome->duration = parent.clock_.elapsed - began;
            return JM_OK;
        });
    }

    static jm_status all_gather(Search& search, Team::Purpose purpose, const void* offer,
                                const std::function<void(const Offers&)>& read) {
        ThreadState& thread = search.thread_;
        const Team::Result result =
            thread.shared.team.all_gather(thread.member, purpose, offer, read);
        if (result == Team::Result::mismatched) {
            search.error_.fault("its threads made different meetings");
        }
        // Waiting is no part of the next heuristic's duration.
        search.tick();
        search.last_call_second_ = thread.seconds;
        return result == Team::Result::held ? JM_OK : JM_STOP;
    }

    static jm_status exchange(void* host, std::uint32_t offered, std::uint32_t first) {
        return Search::shielded(host, [&](Search& search) {
            if (offered - first < search.thread_.shared.team.count()) {
                search.error_.fault("it offered a slot that the exchange overwrites");
            }
            return all_gather(search, Team::Purpose::exchange, &search.filled(offered),
                              [&](const Offers& offers) {
                                  for (std::uint32_t i = 0; i < offers.size(); ++i) {
                                      search.context_.adopt(
                                          *static_cast<const Solution*>(offers[i]),
                                          search.slot(first + i));
                                  }
                              });
        });
    }

    static jm_status gather(void* host, const double* numbers, std::uint64_t length,
                            double* gathered) {
        using Numbers = std::span<const double>;
        const Numbers own(numbers, length);
        return Search::shielded(host, [&](Search& search) {
            return all_gather(search, Team::Purpose::gather, &own, [&](const Offers& offers) {
                for (const void* offer : offers) {
                    const Numbers& theirs = *static_cast<const Numbers*>(offer);
                    if (theirs.size() != length) {
                        search.error_.fault("its threads gathered lists of different lengths");
                    }
                    gathered = std::ranges::copy(theirs, gathered).out;
                }
            });
        });
    }

    static void adopt_news(ThreadState& thread, const ThreadState& other,
                           std::vector<SolutionPointer>& adopted) {
        const auto& theirs = other.archive->entries();
        for (auto entry = theirs.lower_bound(other.pooled_until); entry != theirs.end(); ++entry) {
            if (thread.archive->admits(entry->second->objectives)) {
                adopted.push_back(thread.context.create());
                thread.context.adopt(*entry->second, *adopted.back());
            }
        }
    }

    static jm_status pool_archives(void* host) {
        return Search::shielded(host, [&](Search& search) -> jm_status {
            ThreadState& thread = search.thread_;
            if (!thread.archive) {
                search.error_.fault("it pooled archives in a search of one objective");
            }
            // Archives change only after the all-gather, so that every thread reads the same ones.
            std::vector<SolutionPointer> adopted;
            const jm_status status = all_gather(
                search, Team::Purpose::pool_archives, &thread, [&](const Offers& offers) {
                    for (const void* offer : offers) {
                        if (offer != &thread) {
                            adopt_news(thread, *static_cast<const ThreadState*>(offer), adopted);
                        }
                    }
                });
            if (status != JM_OK) {
                return status;
            }
            const std::scoped_lock lock(thread.results_mutex);
            for (SolutionPointer& solution : adopted) {
                if (thread.archive->take(std::move(solution))) {
                    thread.improved();
                }
            }
            thread.pooled_until = thread.archive->next_id();
            return JM_OK;
        });
    }

    static constexpr jm_search_archive archive{sizeof(jm_search_archive), count, list, load,
                                               answer};
    static constexpr jm_search_children children{sizeof(jm_search_children), run_child};
};

jm_search_team Search::make_team_table() const {
    return {sizeof(jm_search_team),      thread_.member,
            thread_.shared.team.count(), CooperationTables::exchange,
            CooperationTables::gather,   CooperationTables::pool_archives};
}

const void* Search::find_cooperation_table(std::string_view name) const {
    if (name == JM_TABLE_TEAM && team_table_.count > 1 && child_number_ == 0) {
        return &team_table_;
    }
    if (name == JM_TABLE_ARCHIVE && several_) {
        return &CooperationTables::archive;
    }
    if (name == JM_TABLE_CHILDREN && several_) {
        return &CooperationTables::children;
    }
    return nullptr;
}

}  // namespace journeyman
