#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "calls.hpp"

/// A handle is no address, but a place in a table and the number of its use. So a closed one is known for that.
namespace vergence::c {

/// Each kind of handle has one: the `Type` that it stands for, its `name`, and a `kind` that no other has.
template <class Handle>
struct Meaning;

#define VERGENCE_HANDLE(handle, type, number)          \
    template <>                                        \
    struct Meaning<handle> {                           \
        using Type = type;                             \
        static constexpr const char* name = #handle;   \
        static constexpr std::uintptr_t kind = number; \
    }

VERGENCE_HANDLE(vg_graphics, Graphics, 1);
VERGENCE_HANDLE(vg_texture, Texture, 2);
VERGENCE_HANDLE(vg_simulator, std::shared_ptr<Simulator>, 3);
VERGENCE_HANDLE(vg_session, Session, 4);
VERGENCE_HANDLE(vg_frame, Frame, 5);

/// Any thread may use it. An object lives until its handle is closed and the calls that have it have returned.
template <class Handle>
class Table {
public:
    using Type = typename Meaning<Handle>::Type;

    static Table& all() {
        static auto* const table = new Table;  // The program may close handles at exit.
        return *table;
    }

    Handle add(Type&& object) {
        const std::scoped_lock lock(mutex_);
        if (free_.empty()) {
            if (slots_.size() == places) refuse(std::string("too many of ") + Meaning<Handle>::name + " are open");
            free_.push_back(slots_.size());
            slots_.emplace_back();
        }
        const std::size_t place = free_.back();
        Slot& slot = slots_[place];
        if (!slot.box) slot.box = std::make_shared<std::optional<Type>>();
        slot.box->emplace(std::move(object));
        free_.pop_back();
        slot.handle = (++uses_ * kinds + Meaning<Handle>::kind) * places + place;
        return reinterpret_cast<Handle>(slot.handle);
    }

    std::shared_ptr<Type> get(Handle handle) {
        const std::scoped_lock lock(mutex_);
        const auto& box = find(handle).box;
        return {box, &**box};
    }

    /// The memory is kept for the next, so that a frame allocates nothing.
    void close(Handle handle) {
        std::optional<Type> closed;  // These two go once the lock is free, since that may call the program.
        std::shared_ptr<std::optional<Type>> in_use;
        const std::scoped_lock lock(mutex_);
        Slot& slot = find(handle);
        free_.push_back(slot.handle % places);
        slot.handle = 0;
        if (slot.box.use_count() != 1) return in_use.swap(slot.box);
        closed.emplace(std::move(**slot.box));
        slot.box->reset();
    }

private:
    static constexpr std::size_t places = 1U << 16U;
    static constexpr std::size_t kinds = 16;

    struct Slot {
        std::uintptr_t handle = 0;
        std::shared_ptr<std::optional<Type>> box;
    };

    Slot& find(Handle handle) {
        const auto number = reinterpret_cast<std::uintptr_t>(handle);
        if (number != 0 && number % places < slots_.size() && slots_[number % places].handle == number)
            return slots_[number % places];
        refuse(std::string("the ") + Meaning<Handle>::name + (number == 0 ? " is null" : " is closed, or is not one"));
    }

    std::mutex mutex_;
    std::vector<Slot> slots_;
    std::vector<std::size_t> free_;
    std::uintptr_t uses_ = 0;
};

template <class Handle>
auto get(Handle handle) {
    return Table<Handle>::all().get(handle);
}

/// Checks `out` first, so that nothing is made for nobody. A failure leaves it null.
template <class Handle, class Make>
void create(Handle* out, Make make) {
    required(out) = nullptr;
    *out = Table<Handle>::all().add(make());
}

template <class Handle>
void destroy(Handle handle) {
    Table<Handle>::all().close(handle);
}

}  // namespace vergence::c
