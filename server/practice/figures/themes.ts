/** What charts and tables are about. `counted` is a plural that reads well after "how many". */
export const themes = [
  {
    title: 'Library loans',
    counted: 'loans',
    by: 'genre',
    names: ['Crime', 'Poetry', 'History', 'Travel', 'Science', 'Fantasy', 'Drama'],
  },
  {
    title: 'Fruit deliveries',
    counted: 'crates',
    by: 'fruit',
    names: ['Apples', 'Pears', 'Plums', 'Lemons', 'Grapes', 'Figs', 'Melons'],
  },
  {
    title: 'Club sign-ups',
    counted: 'sign-ups',
    by: 'club',
    names: ['Chess', 'Choir', 'Tennis', 'Coding', 'Rowing', 'Debate', 'Judo'],
  },
  {
    title: 'Wetland bird survey',
    counted: 'sightings',
    by: 'species',
    names: ['Heron', 'Swan', 'Coot', 'Egret', 'Teal', 'Grebe', 'Snipe'],
  },
  {
    title: 'Bicycle rentals',
    counted: 'rentals',
    by: 'station',
    names: ['Harbour', 'Market', 'Campus', 'Park', 'Bridge', 'Museum', 'Arena'],
  },
  {
    title: 'Café orders',
    counted: 'orders',
    by: 'drink',
    names: ['Latte', 'Mocha', 'Tea', 'Juice', 'Cocoa', 'Espresso', 'Soda'],
  },
  {
    title: 'Saplings planted',
    counted: 'saplings',
    by: 'tree',
    names: ['Oak', 'Birch', 'Maple', 'Pine', 'Willow', 'Cedar', 'Beech'],
  },
  {
    title: 'Workshop repairs',
    counted: 'repairs',
    by: 'device',
    names: ['Phones', 'Laptops', 'Tablets', 'Cameras', 'Radios', 'Printers', 'Drones'],
  },
  {
    title: 'Parcels shipped',
    counted: 'parcels',
    by: 'city',
    names: ['Oslo', 'Lima', 'Cairo', 'Seoul', 'Porto', 'Accra', 'Perth'],
  },
  {
    title: 'Concert tickets sold',
    counted: 'tickets',
    by: 'style',
    names: ['Jazz', 'Folk', 'Opera', 'Rock', 'Blues', 'Soul', 'Reggae'],
  },
]

/** Runs of time. A chart shows a stretch of one. */
export const calendars = [
  {
    unit: 'month',
    names: [
      'January',
      'February',
      'March',
      'April',
      'May',
      'June',
      'July',
      'August',
      'September',
      'October',
    ],
  },
  { unit: 'year', names: ['2016', '2017', '2018', '2019', '2020', '2021', '2022', '2023', '2024'] },
]
