package interest

import "slices"

// A builder assembles a network, parents first.
type builder struct {
	network *Network
	places  map[inputKey]int32 // of the inputs, once they are too many to search
}

// newBuilder reserves room for a guessed number of inputs.
func newBuilder(inputs int) builder {
	return builder{network: &Network{
		circuit: circuit{
			nodes:     make([]node, 0, 2*inputs),
			edges:     make([]edge, 0, 2*inputs-1),
			threshold: defaultThreshold,
		},
		inputs: make([]Input, 0, inputs),
		labels: make([]string, 0, 2*inputs),
	}}
}

// addNode returns the place of the new node.
func (b *builder) addNode(op operator, argument int32, label string, parents ...edge) int32 {
	n := b.network
	first := int32(len(n.edges))
	n.edges = append(n.edges, parents...)
	n.nodes = append(n.nodes, node{op, argument, first, int32(len(n.edges))})
	n.labels = append(n.labels, label)
	return n.root()
}

// addInput adds a node for one mention of an input.
func (b *builder) addInput(in *Input) int32 {
	place := b.find(in)
	if place < 0 {
		place = int32(len(b.network.inputs))
		b.network.inputs = append(b.network.inputs, *in)
	}
	return b.addNode(opInput, place, in.Text)
}

// find returns the place of an input that asks the same question, or -1.
func (b *builder) find(in *Input) int32 {
	const fewInputs = 16
	inputs := b.network.inputs
	if len(inputs) <= fewInputs {
		for i := range inputs {
			if slices.Equal(inputs[i].Terms, in.Terms) && inputs[i].key() == in.key() {
				return int32(i)
			}
		}
		return -1
	}
	if b.places == nil {
		b.places = make(map[inputKey]int32)
	}
	for i := len(b.places); i < len(inputs); i++ {
		b.places[inputs[i].key()] = int32(i)
	}
	if place, ok := b.places[in.key()]; ok {
		return place
	}
	return -1
}
