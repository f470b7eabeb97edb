#include "graphics/d3d12/batches.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/try.hpp"

namespace vergence::detail::d3d12 {

// Batches share a heap, since one that shaders can see is costly to make and to switch to.
Result<> Batches::grow(Descriptors& textures, std::size_t count) {
    constexpr std::size_t least_for_batch = 16;
    constexpr std::size_t least_for_heap = 4096;
    count = std::bit_ceil(std::max(count, least_for_batch));
    if (count > spare_textures_.size()) {
        VERGENCE_TRY(store(
            Descriptors::create(context_, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, std::max(count, least_for_heap)),
            spare_textures_));
    }
    textures = spare_textures_.split_off(count);
    return {};
}

Result<Batches::Pool::Entry*> Batches::begin(Room room) {
    constexpr D3D12_COMMAND_LIST_TYPE direct = D3D12_COMMAND_LIST_TYPE_DIRECT;
    ID3D12Device* const device = context_.device();
    VERGENCE_TRY(context_.ready());
    Pool::Entry* entry = nullptr;
    VERGENCE_TRY(store(pool_.take(context_), entry));
    auto& [allocator, vertices, textures] = entry->item;
    VERGENCE_TRY(vertices.reserve(context_, D3D12_HEAP_TYPE_UPLOAD, room.vertex_bytes));
    if (room.textures > textures.size()) VERGENCE_TRY(grow(textures, room.textures));

    if (!allocator)
        VERGENCE_TRY(check(device->CreateCommandAllocator(direct, IID_PPV_ARGS(&allocator)), "CreateCommandAllocator"));
    VERGENCE_TRY(check(allocator->Reset(), "Resetting a command allocator"));
    if (commands_) {
        VERGENCE_TRY(check(commands_->Reset(allocator.Get(), nullptr), "Resetting a command list"));
    } else {
        VERGENCE_TRY(check(device->CreateCommandList(0, direct, allocator.Get(), nullptr, IID_PPV_ARGS(&commands_)),
                           "CreateCommandList"));
    }
    return entry;
}

void Batches::transition(std::span<const ImageUse> uses, bool back) {
    barriers_.clear();
    for (const auto& [image, state] : uses) {
        // A resting state can combine several ways of reading. A barrier that changes nothing is an error.
        if ((image->resting() & state) == state) continue;
        // Several draws can show one image, and the program can wrap one resource twice.
        const auto resource_of = [](const D3D12_RESOURCE_BARRIER& barrier) { return barrier.Transition.pResource; };
        if (std::ranges::count(barriers_, image->resource(), resource_of) != 0) continue;
        D3D12_RESOURCE_TRANSITION_BARRIER& change = barriers_.emplace_back().Transition;
        change = {image->resource(), D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, image->resting(), state};
        if (back) std::swap(change.StateBefore, change.StateAfter);
    }
    if (!barriers_.empty()) commands_->ResourceBarrier(static_cast<UINT>(barriers_.size()), barriers_.data());
}

Result<Fence> Batches::end(Pool::Entry& entry, std::span<const ImageUse> uses) {
    if (const Result<> closed = check(commands_->Close(), "Closing a command list"); !closed) {
        commands_.Reset();  // Such a list can never be reset.
        return fail(closed.error());
    }
    ID3D12CommandList* const list = commands_.Get();
    context_.queue()->ExecuteCommandLists(1, &list);
    VERGENCE_TRY(store(context_.signal(), entry.busy_until));
    for (const ImageUse& use : uses) use.image->note_use(entry.busy_until);
    return entry.busy_until;
}

Result<Fence> Batches::change_states(std::span<const ImageUse> uses, bool back) {
    return begin({}).and_then([&](Pool::Entry* entry) {
        transition(uses, back);
        return end(*entry, uses);
    });
}

}  // namespace vergence::detail::d3d12
