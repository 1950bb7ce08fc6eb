#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "java/jvm.hpp"
#include "journeyman/domain_types.hpp"

namespace java {

class DomainObject;

// A slot in the memory of a ProblemDomain. It is filled once and then shared, so that the only deep
// copy of a step is the one that HyFlex's heuristics make themselves.
struct StoredSolution {
    explicit StoredSolution(std::shared_ptr<DomainObject> its_owner);
    ~StoredSolution();
    StoredSolution(const StoredSolution&) = delete;
    StoredSolution& operator=(const StoredSolution&) = delete;

    std::shared_ptr<DomainObject> owner;
    int slot;
    double objective = 0;
};
using SharedSolution = std::shared_ptr<const StoredSolution>;

// A ProblemDomain with its instance loaded. HyFlex cannot move a solution to another, so a thread
// that adopts one goes on in its owner, and takes turns with the others there.
class DomainObject : public std::enable_shared_from_this<DomainObject> {
public:
    // `domain` is a Domain.java, and outlives this.
    DomainObject(const Object& domain, std::uint64_t seed);
    ~DomainObject();
    DomainObject(const DomainObject&) = delete;
    DomainObject& operator=(const DomainObject&) = delete;

    std::vector<jm::Heuristic> heuristics() const;

    SharedSolution construct(jm::Host host);
    SharedSolution apply(jm::Host host, const jm::Move& move, const StoredSolution& source,
                         const StoredSolution* mate);
    bool equal(const StoredSolution& a, const StoredSolution& b);

    // For when the search is over. These do not wait for their turn, since a call may have hung.
    double value(const StoredSolution& solution) const;
    std::string text(const StoredSolution& solution) const;

private:
    friend struct StoredSolution;

    template <class Call>
    SharedSolution make(jm::Host host, Call&& call);

    const Object& domain_;
    Object calls_;  // A DomainCalls.java.
    jmethodID apply_;
    jmethodID equal_;
    std::mutex turn_;

    std::mutex slots_mutex_;
    std::vector<int> free_slots_;
    int used_slots_ = 1;  // The first is for printing.
};

}  // namespace java
