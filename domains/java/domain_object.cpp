#include "java/domain_object.hpp"

#include <bit>
#include <boost/scope/scope_exit.hpp>
#include <cmath>
#include <utility>

namespace java {
namespace {

// The call that this thread is making, for DomainRedirects.java.
struct CallUnderWay {
    jm::Host host;
    jint late_readings = 0;
};
thread_local CallUnderWay under_way;

jint late_readings(JNIEnv* /*jni*/, jclass /*redirects*/) {
    // More hours than these would overflow a count of nanoseconds.
    constexpr jint most = 1'000'000;
    under_way.late_readings += under_way.late_readings < most && under_way.host.expired() ? 1 : 0;
    return under_way.late_readings;
}

Object open(const Object& domain, std::uint64_t seed) {
    [[maybe_unused]] static const bool defined =
        (define_natives("journeyman/DomainRedirects", {{"lateReadings", "()I", late_readings}}),
         true);
    return domain.call<Object>(domain.method("open", "(J)Ljava/lang/Object;"), seed_of(seed));
}

}  // namespace

StoredSolution::StoredSolution(std::shared_ptr<DomainObject> its_owner)
    : owner(std::move(its_owner)) {
    const std::scoped_lock lock(owner->slots_mutex_);
    if (owner->free_slots_.empty()) {
        // The destructor then never allocates.
        owner->free_slots_.reserve(std::bit_ceil<std::size_t>(owner->used_slots_));
        owner->free_slots_.push_back(owner->used_slots_++);
    }
    slot = owner->free_slots_.back();
    owner->free_slots_.pop_back();
}

StoredSolution::~StoredSolution() {
    const std::scoped_lock lock(owner->slots_mutex_);
    owner->free_slots_.push_back(slot);
}

DomainObject::DomainObject(const Object& domain, std::uint64_t seed)
    : domain_(domain),
      calls_(open(domain, seed)),
      apply_(calls_.method("apply", "(IIIIDD)D")),
      equal_(calls_.method("equal", "(II)Z")) {}

// If that fails, the object's class loader is merely not used again.
DomainObject::~DomainObject() {
    jm::guard(
        {}, [&] { domain_.call<void>(domain_.method("close", "(Ljava/lang/Object;)V"), calls_); });
}

std::vector<jm::Heuristic> DomainObject::heuristics() const {
    constexpr const char* names[]{"mutation_", "ruin_recreate_", "local_search_", "crossover_"};
    const std::vector<jint> kinds = calls_.call<Object>(calls_.method("kinds", "()[I")).numbers();
    const std::vector<jint> uses = calls_.call<Object>(calls_.method("uses", "()[I")).numbers();
    std::vector<jm::Heuristic> all(kinds.size());
    for (std::size_t number = 0; number < all.size(); ++number) {
        all[number] = {names[kinds[number]] + std::to_string(number),
                       static_cast<std::uint32_t>(kinds[number]),
                       static_cast<std::uint32_t>(uses.at(number))};
    }
    return all;
}

template <class Call>
SharedSolution DomainObject::make(jm::Host host, Call&& call) {
    auto made = std::make_shared<StoredSolution>(shared_from_this());
    const std::scoped_lock lock(turn_);
    under_way = {host};
    const boost::scope::scope_exit end([] { under_way = {}; });
    made->objective = call(made->slot);
    return made;
}

SharedSolution DomainObject::construct(jm::Host host) {
    return make(host, [&](int target) {
        return calls_.call<double>(calls_.method("construct", "(I)D"), target);
    });
}

SharedSolution DomainObject::apply(jm::Host host, const jm::Move& move,
                                   const StoredSolution& source, const StoredSolution* mate) {
    const int second = mate == nullptr ? -1 : mate->owner.get() == this ? mate->slot : source.slot;
    return make(host, [&](int target) {
        return calls_.call<double>(apply_, static_cast<jint>(move.heuristic()), source.slot, second,
                                   target, move.intensity(), move.depth());
    });
}

// The objectives are compared first, since HyFlex's VRP fails on unequal numbers of routes.
bool DomainObject::equal(const StoredSolution& a, const StoredSolution& b) {
    if (&a == &b || a.owner != b.owner ||
        std::abs(a.objective - b.objective) > 1e-9 * std::abs(a.objective)) {
        return &a == &b;
    }
    const std::scoped_lock lock(turn_);
    return calls_.call<bool>(equal_, a.slot, b.slot);
}

double DomainObject::value(const StoredSolution& solution) const {
    return calls_.call<double>(calls_.method("value", "(I)D"), solution.slot);
}

std::string DomainObject::text(const StoredSolution& solution) const {
    return calls_.call<Object>(calls_.method("text", "(I)Ljava/lang/String;"), solution.slot)
        .text();
}

}  // namespace java
