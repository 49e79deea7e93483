"""Sound to text: the speech engines and their models."""

FULL_WINDOW = 1500  # Whisper's 30 seconds, in encoder positions
WORKER_MODULE = "jarvis_fsm.speech.worker"
NO_GPU = "JARVIS_NO_GPU"  # in a worker's environment, this keeps its engine on the processor
