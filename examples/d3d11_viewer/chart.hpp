#pragma once

#include <vector>

#include <glm/mat4x4.hpp>

#include "window.hpp"

/// A bar chart on a table, in metres and Y-up, with its middle over the origin.
class Chart {
public:
    static constexpr float table_height = 0.8F;

    explicit Chart(const Window& window);

    /// Whether a point is inside a bar.
    static bool contains(glm::vec3 point);

    /// Clears the views and draws into them.
    void draw(ID3D11RenderTargetView* color, ID3D11DepthStencilView* depth, const D3D11_VIEWPORT& viewport,
              const glm::mat4& world_to_clip);

    std::vector<glm::vec3> markers;  ///< Each is drawn as a small red cube.
    float level = 1.0F;              ///< Bars that reach above this height are orange.

private:
    void draw_box(const glm::mat4& world_to_clip, glm::vec3 from, glm::vec3 to, glm::vec3 color);

    ComPtr<ID3D11DeviceContext> context_;
    ComPtr<ID3D11VertexShader> vertex_shader_;
    ComPtr<ID3D11PixelShader> pixel_shader_;
    ComPtr<ID3D11RasterizerState> both_sides_;
    ComPtr<ID3D11Buffer> constants_;
};
