#pragma once

#include <span>
#include <vector>

#include "graphics/d3d12/context.hpp"
#include "graphics/d3d12/d3d12_image.hpp"
#include "graphics/d3d12/fenced_pool.hpp"

namespace vergence::detail::d3d12 {

/// An image, and the state that some commands need it in.
struct ImageUse {
    D3d12Image* image;
    D3D12_RESOURCE_STATES state;
};

/// Records and queues command lists, one at a time.
class Batches {
public:
    /// What one command list reads while it runs.
    struct Batch {
        ComPtr<ID3D12CommandAllocator> allocator;
        HostBuffer vertices;
        Descriptors textures;
    };

    /// What a batch must have room for.
    struct Room {
        std::size_t vertex_bytes = 0;
        std::size_t textures = 0;
    };

    explicit Batches(Context& context) : context_(context) {}

    /// Queues what `record(commands, batch)` adds. The images go to their states before it, and back to rest after it.
    template <class Record>
    Result<Fence> submit(std::span<const ImageUse> uses, Room room, Record record) {
        return begin(room).and_then([&](Pool::Entry* entry) {
            transition(uses, false);
            record(*commands_.Get(), entry->item);
            transition(uses, true);
            return end(*entry, uses);
        });
    }

    /// Queues one half of that: the images go to their states, or come back from them.
    Result<Fence> change_states(std::span<const ImageUse> uses, bool back);

private:
    /// A frame in which each of 16 overlays gets a new picture takes about 36, and the GPU may be three frames behind.
    using Pool = FencedPool<Batch, 128>;

    Result<> grow(Descriptors& textures, std::size_t count);
    Result<Pool::Entry*> begin(Room room);
    void transition(std::span<const ImageUse> uses, bool back);
    Result<Fence> end(Pool::Entry& entry, std::span<const ImageUse> uses);

    Context& context_;
    Pool pool_;
    Descriptors spare_textures_;                    ///< What no batch has taken yet.
    ComPtr<ID3D12GraphicsCommandList> commands_;    ///< It can be reset as soon as it is queued.
    std::vector<D3D12_RESOURCE_BARRIER> barriers_;  ///< A member, so that its memory is kept.
};

}  // namespace vergence::detail::d3d12
