"""Small transformer models that run on this computer, with onnxruntime and no PyTorch."""
